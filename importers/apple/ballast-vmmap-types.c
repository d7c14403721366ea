/* What vmmap's region types mean. macOS 27 renamed several ("MALLOC_SMALL" became
 * "Malloc Small", "VM_ALLOCATE" became "Untagged"), and both names are here.
 */

#include "importers/apple/ballast-vmmap-types.h"

/* The first match counts; the last entry matches everything. */
static const struct
{
  const char *patterns; /* lower-case globs between bars */
  const char *kind;
  const char *sentence;
} types[] = {
  { "*malloc*guard*", BALLAST_KIND_HEAP,
    N_ ("Guard pages around the allocator's own data. They use only address space.") },
  { "*malloc*metadata*|malloc (admin)", BALLAST_KIND_HEAP,
    N_ ("The allocator's own bookkeeping.") },
  { "malloc*(empty)|malloc*free*", BALLAST_KIND_HEAP,
    N_ ("Heap with no live blocks in it. The allocator keeps it for reuse, and what is dirty still "
        "counts in the footprint.") },
  { "malloc?nano*", BALLAST_KIND_HEAP, N_ ("Heap for blocks of up to 256 bytes.") },
  { "malloc?tiny*", BALLAST_KIND_HEAP, N_ ("Heap for blocks of up to about 1 KiB.") },
  { "malloc?small*", BALLAST_KIND_HEAP,
    N_ ("Heap for blocks from about 1 KiB to some tens of KiB, and for larger ones on recent "
        "systems.") },
  { "malloc?medium*", BALLAST_KIND_HEAP,
    N_ ("Heap for blocks from some tens of KiB to several MiB.") },
  { "malloc?large*|malloc?huge*|malloc?realloc*", BALLAST_KIND_HEAP,
    N_ ("The largest heap blocks, which get pages of their own: pools, buffers and decoded "
        "assets.") },
  { "webkit malloc*", BALLAST_KIND_HEAP,
    N_ ("WebKit's own heap, for web views and JavaScriptCore.") },
  { "malloc*", BALLAST_KIND_HEAP,
    N_ ("Heap for malloc and new. Use the heap and malloc_history tools to see what is in it.") },
  { "deferred reclaim*|memory tag 22|tag 22", BALLAST_KIND_HEAP,
    N_ ("The list through which the allocator offers freed pages back to the kernel.") },
  { "ioaccelerator*", BALLAST_KIND_GPU,
    N_ ("GPU memory: Metal and OpenGL textures, buffers and render targets.") },
  { "iosurface*", BALLAST_KIND_GPU,
    N_ ("GPU memory for images shared with other processes, such as the screen's drawables and "
        "video frames.") },
  { "iokit*", BALLAST_KIND_GPU,
    N_ ("Memory shared with drivers. In a game it is mostly GPU memory: textures, meshes and "
        "render targets.") },
  { "owned unmapped*|owned physical footprint*", BALLAST_KIND_GPU,
    N_ ("Memory that counts toward the process's footprint but is not mapped into it, usually GPU "
        "resources.") },
  { "gpu carveout*", BALLAST_KIND_GPU,
    N_ ("Address space reserved for the GPU. It uses no memory.") },
  { "coreanimation*|cg backing stores*", BALLAST_KIND_GPU,
    N_ ("The pixels of layers and windows, ready for the compositor.") },
  { "opengl*|opencl*|metal*|coregraphics*", BALLAST_KIND_GPU,
    N_ ("Decoded images. Their size depends on their pixel count, not their file size.") },
  { "opengl*|opencl*|metal*|coregraphics*|skywalk gpu*", BALLAST_KIND_GPU,
    N_ ("Working memory of a graphics framework.") },
  { "vm_allocate*|untagged*", BALLAST_KIND_MANAGED,
    N_ ("Pages that the program took straight from the kernel, with no label. Unity's managed (C#) "
        "heap lives here, as do other garbage collectors and custom allocators.") },
  { "js *|javascript*", BALLAST_KIND_MANAGED,
    N_ ("JavaScriptCore's objects, stacks and compiled code.") },
  { "stack guard*", BALLAST_KIND_STACK,
    N_ ("Inaccessible pages that catch a stack overflow. They take address space only.") },
  { "stack*", BALLAST_KIND_STACK,
    N_ ("Thread stacks. Only the part that a thread has used is dirty.") },
  { "__text*", BALLAST_KIND_CODE,
    N_ ("Machine code and constants. It is read from the binaries and can be dropped, so it is "
        "hardly in the footprint.") },
  { "__linkedit*", BALLAST_KIND_CODE,
    N_ ("Symbol tables and signatures of the binaries, mostly shared with other processes.") },
  { "__data_const*|__auth_const*|__tpro_const*", BALLAST_KIND_CODE,
    N_ ("Pointers and tables that the loader fills in and that are then read-only.") },
  { "__data*|__auth*|__bss*|__common*", BALLAST_KIND_CODE,
    N_ ("Global and static variables of the program and its libraries.") },
  { "__objc*", BALLAST_KIND_CODE, N_ ("Objective-C classes, selectors and method lists.") },
  { "__pagezero*", BALLAST_KIND_CODE,
    N_ ("Inaccessible addresses from zero up, which catch null pointers.") },
  { "__*", BALLAST_KIND_CODE, N_ ("A segment of the program or of one of its libraries.") },
  { "unused*", BALLAST_KIND_CODE,
    N_ ("Parts of the system's shared libraries that the process does not use but that share pages "
        "with those it does.") },
  { "dyld*|dylib*", BALLAST_KIND_CODE, N_ ("Working memory of the dynamic loader.") },
  { "mapped file*", BALLAST_KIND_FILES,
    N_ ("Files mapped into memory. Clean pages can be read again and are not in the footprint.") },
  { "sqlite*", BALLAST_KIND_FILES, N_ ("Database pages that SQLite keeps in memory.") },
  { "memory tag *|app-specific tag *|tag *", BALLAST_KIND_OTHER,
    N_ ("Pages labelled with a number that the allocating code chose. Engines and language "
        "runtimes mark their own heaps in this way.") },
  { "shared memory*", BALLAST_KIND_OTHER,
    N_ ("Pages shared with other processes or with the kernel.") },
  { "page table*", BALLAST_KIND_OTHER,
    N_ ("The kernel's page tables for this process, which count toward its footprint.") },
  { "kernel alloc once*|os?alloc?once*", BALLAST_KIND_OTHER,
    N_ ("State that system libraries set up once for each process.") },
  { "performance tool data*", BALLAST_KIND_OTHER,
    N_ ("Memory used by profiling tools, such as stack logging. A normal run does not have it.") },
  { "activity tracing*", BALLAST_KIND_OTHER, N_ ("Buffers of the system's logging.") },
  { "dispatch continuations*", BALLAST_KIND_OTHER, N_ ("Work items waiting in dispatch queues.") },
  { "guard*|commpage*", BALLAST_KIND_OTHER,
    N_ ("Address space reserved by the system. It uses almost no memory.") },
  { "*(reserved*", BALLAST_KIND_OTHER,
    N_ ("Address space that is reserved and not yet used. It uses no memory.") },
  { "*", BALLAST_KIND_OTHER, N_ ("Pages that a framework or allocator labelled with this name.") },
};

static const struct
{
  const char *kind;
  const char *sentence;
} kinds[] = {
  { BALLAST_KIND_HEAP,
    N_ ("Memory from malloc and new, including the allocator's free space and metadata.") },
  { BALLAST_KIND_GPU, N_ ("Textures, buffers, surfaces and decoded images.") },
  { BALLAST_KIND_MANAGED,
    N_ ("Pages that runtimes take straight from the kernel, such as Unity's managed (C#) heap.") },
  { BALLAST_KIND_CODE,
    N_ ("The program and its libraries: machine code, constants and global variables.") },
  { BALLAST_KIND_STACK, N_ ("Thread stacks and their guard pages.") },
  { BALLAST_KIND_FILES, N_ ("Mapped files and caches of files.") },
  { BALLAST_KIND_OTHER,
    N_ ("Memory of the system and of frameworks, and pages with a label of the program's own.") },
};

static gboolean
matches (const char *patterns, const char *name)
{
  g_auto (GStrv) globs = g_strsplit (patterns, "|", -1);

  for (guint i = 0; globs[i] != NULL; i++)
    if (g_pattern_match_simple (globs[i], name))
      return TRUE;

  return FALSE;
}

BallastStringId
ballast_vmmap_classify (BallastBuilder *builder, BallastStringId type)
{
  g_autofree char *name = g_ascii_strdown (ballast_builder_get_span (builder, type).data, -1);
  BallastStringId kind;
  guint found = 0;

  while (!matches (types[found].patterns, name))
    found++;

  kind = ballast_builder_intern (builder, ballast_span (types[found].kind));
  ballast_builder_describe (builder, type, _ (types[found].sentence));
  for (guint i = 0; i < G_N_ELEMENTS (kinds); i++)
    if (g_str_equal (kinds[i].kind, types[found].kind))
      ballast_builder_describe (builder, kind, _ (kinds[i].sentence));

  return kind;
}
