/* Parsing this takes longer than compiling most of our files. See the option `precompile`. */

#include <gio/gio.h>
