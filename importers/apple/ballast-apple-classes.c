/* The names that heap and leaks make up for blocks that are not instances of a class. */

#include "importers/apple/ballast-apple-classes.h"

/* The first match counts. */
static const struct
{
  const char *pattern;
  const char *sentence;
} descriptions[] = {
  { "non-object with no stack*", N_ ("Untyped blocks that were allocated before stack logging "
                                     "began, so their origin is unknown.") },
  { "non-object*", N_ ("Blocks whose type the tool cannot tell: plain malloc buffers, C structs "
                       "and C++ objects without virtual functions. Run with MallocStackLogging=1 "
                       "to have them named by the function that allocated them.") },
  { "*alloc in *", N_ ("Untyped blocks, named by the function that allocated them.") },
  { "* (*Storage)", N_ ("Backing storage for objects of this class. These are separate blocks, and "
                        "are not counted in the class's own row.") },
  { "* (*alloc)", N_ ("Untyped blocks that this field of the class points to. They are not in the "
                      "class's own row.") },
  { "*losure context", N_ ("The variables that a Swift closure captured. A closure that captures "
                           "its own owner makes a retain cycle.") },
  { "__NSMallocBlock__", N_ ("Objective-C blocks that were copied to the heap, with the variables "
                             "that they captured.") },
  { "VM: *",
    N_ ("A region of virtual memory, such as a library's global variables or a thread's stack.") },
};

BallastStringId
ballast_apple_intern_class (BallastBuilder *builder, BallastSpan name)
{
  BallastStrings *strings = ballast_builder_get_strings (builder);
  guint32 n_known = ballast_strings_get_n (strings);
  BallastStringId id = ballast_builder_intern (builder, name);

  for (guint i = 0; i < G_N_ELEMENTS (descriptions) && id >= n_known; i++)
    if (g_pattern_match_simple (descriptions[i].pattern, ballast_strings_get (strings, id)))
      {
        ballast_builder_describe (builder, id, _ (descriptions[i].sentence));
        break;
      }

  return id;
}
