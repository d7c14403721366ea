stream_dep = dependency(host_machine.system() == 'windows' ? 'gio-windows-2.0' : 'gio-unix-2.0',
  include_type: 'system',
)

cli_dep = declare_dependency(
  link_with: static_library('ballast-cli',
    files(
      'ballast-cli.c',
      'ballast-command-diff.c',
      'ballast-command-export.c',
      'ballast-command-formats.c',
      'ballast-command-hitches.c',
      'ballast-command-info.c',
      'ballast-command-insights.c',
      'ballast-command-leaks.c',
      'ballast-command-report.c',
      'ballast-command-top.c',
      'ballast-command-why.c',
      'ballast-invocation.c',
      'ballast-leak-json.c',
      'ballast-leak-text.c',
      'ballast-loading.c',
      'ballast-options.c',
      'ballast-output.c',
    ),
    c_args: [
      '-DBALLAST_LOCALE_DIR="@0@"'.format(get_option('prefix') / get_option('localedir')),
      '-DGETTEXT_PACKAGE="ballast"',
    ],
    c_pch: pch['gio'],
    dependencies: [workspace_dep, draw_dep, stream_dep],
  ),
  dependencies: [workspace_dep, draw_dep],
)
