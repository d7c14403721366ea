#pragma once

#include "model/capture/ballast-address.h"

G_BEGIN_DECLS

#define BALLAST_ELF_MAGIC "\177ELF"

typedef enum
{
  BALLAST_MACHINE_X86 = 3,
  BALLAST_MACHINE_ARM = 40,
  BALLAST_MACHINE_X86_64 = 62,
  BALLAST_MACHINE_ARM64 = 183,
} BallastMachine;

typedef struct
{
  guint64 address;
  guint64 size;
  guint64 offset;
  guint64 size_in_file;
} BallastSegment;

/* An executable, a shared library or their separate debug file, of any word size and byte order. */
typedef struct
{
  char *path;
  char *build_id; /* as ballast_build_id_dup() gives it; empty if there is none */
  BallastMachine machine;
  BallastSpan bytes;
  GArray *segments;    /* the executable ones */
  gboolean has_code;   /* a debug file has none, and its offsets are not the binary's */
  gboolean has_symtab; /* otherwise only exported functions have names */
  gboolean has_dwarf;

  /* Private. */
  GMappedFile *file;
  BallastSpan symbols, names;
  gboolean is_wide, is_big_endian;
  GArray *functions;
} BallastElf;

/* NULL unless @path is a regular file of that kind. */
BallastElf *ballast_elf_open (const char *path);
void ballast_elf_free (BallastElf *self);

gboolean ballast_elf_is_same_build (const BallastElf *self, const BallastElf *other);

/* The virtual address of the instruction that @address stands for. FALSE outside the code. */
gboolean ballast_elf_find_code (const BallastElf *self, BallastAddress address, guint64 *code);

/* The mangled name of the function whose extent holds @address, or NULL. */
const char *ballast_elf_find_function (BallastElf *self, guint64 address);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (BallastElf, ballast_elf_free)

G_END_DECLS
