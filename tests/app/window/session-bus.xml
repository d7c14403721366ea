<?xml version="1.0" encoding="UTF-8"?>
<!-- No service folders: the bus starts no portals or daemons that would outlive a test. -->
<busconfig>
  <type>session</type>
  <listen>unix:runtime=yes</listen>
  <policy context="default">
    <allow send_destination="*"/>
    <allow receive_sender="*"/>
    <allow own="*"/>
  </policy>
  <!-- For a message that does not fit under a cap on memory. -->
  <limit name="max_message_size">134217728</limit>
</busconfig>
