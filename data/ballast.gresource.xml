<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/io/github/ballast/Ballast">
    <file>style.css</file>
    <file>dark.css</file>
    <file>high-contrast.css</file>
    <file>ui/capture-card.ui</file>
    <file>ui/code-chooser.ui</file>
    <file>ui/compare-bar.ui</file>
    <file>ui/export-dialog.ui</file>
    <file>ui/finding-editor.ui</file>
    <file>ui/finding-row.ui</file>
    <file>ui/search-bar.ui</file>
    <file>ui/start-page.ui</file>
    <file>ui/timeline-bar.ui</file>
    <file>ui/toast.ui</file>
    <file>ui/viewer.ui</file>
    <file>ui/window.ui</file>
    <file alias="icons/scalable/apps/io.github.ballast.Ballast.svg">icons/io.github.ballast.Ballast.svg</file>
    <file alias="icons/scalable/actions/ballast-captures-symbolic.svg">icons/ballast-captures-symbolic.svg</file>
    <file alias="icons/scalable/actions/ballast-inspector-symbolic.svg">icons/ballast-inspector-symbolic.svg</file>
    <file compressed="true">examples/harbor-next.dyld.txt</file>
    <file compressed="true">examples/harbor-next.malloc_history.txt</file>
    <file compressed="true">examples/harbor-session/minute-1.txt</file>
    <file compressed="true">examples/harbor-session/minute-2.txt</file>
    <file compressed="true">examples/harbor-session/minute-3.txt</file>
    <file compressed="true">examples/harbor-session/minute-4.txt</file>
    <file compressed="true">examples/harbor-session/minute-5.txt</file>
    <file compressed="true">examples/harbor-session/minute-6.txt</file>
    <file compressed="true">examples/harbor-session/minute-7.txt</file>
    <file compressed="true">examples/harbor-session/minute-8.txt</file>
    <file compressed="true">examples/harbor.br</file>
    <file compressed="true">examples/harbor.dyld.txt</file>
    <file compressed="true">examples/harbor.gecko.json</file>
    <file compressed="true">examples/harbor.malloc_history.txt</file>
    <file compressed="true">examples/harbor.simpleperf.txt</file>
    <file compressed="true">examples/harbor.vmmap.txt</file>
  </gresource>
</gresources>
