<?xml version="1.0" encoding="UTF-8"?>
<!-- No frames and no bindings: every key and click reaches the application. -->
<openbox_config xmlns="http://openbox.org/3.4/rc">
  <theme>
    <keepBorder>no</keepBorder>
  </theme>
  <applications>
    <application class="*">
      <decor>no</decor>
      <focus>yes</focus>
    </application>
    <application type="normal">
      <position force="yes"><x>0</x><y>0</y></position>
    </application>
    <application title="Drag source">
      <focus>no</focus>
      <layer>above</layer>
      <position force="yes"><x>-0</x><y>-0</y></position>
    </application>
  </applications>
</openbox_config>
