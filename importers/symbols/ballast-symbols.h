#pragma once

#include "importers/io/ballast-input.h"

G_BEGIN_DECLS

/* Names addresses from the binaries that they lie in. Those are looked for in the
 * options' symbol paths, then beside the capture, then where the capture saw them.
 * A file of BallastNames among those paths comes before any binary.
 */
typedef struct _BallastSymbols BallastSymbols;

typedef guint32 BallastModuleId;

/* A mapped file, as the capture describes it. All but the path may be zero. */
typedef struct
{
  BallastSpan path;
  BallastSpan build_id; /* in hex */
  guint64 inode;
  gboolean is_minor; /* its lack of names deserves no warning */
} BallastModule;

typedef enum
{
  BALLAST_ADDRESS_VIRTUAL,       /* as the binary's own symbols have it */
  BALLAST_ADDRESS_OFFSET,        /* in the file: address - mapping's start + mapping's offset */
  BALLAST_ADDRESS_RETURN_OFFSET, /* the same, of the instruction after a call */
} BallastAddressKind;

typedef struct
{
  BallastModuleId module; /* BALLAST_NONE for an address in no file */
  BallastAddressKind kind;
  guint64 address;

  /* The results. */
  BallastFrameId frame;
  gboolean is_named;
} BallastLocation;

/* A call that ends a function returns into the next one, so the call itself is looked up. */
static inline guint64
ballast_location_get_place (const BallastLocation *location)
{
  return location->address -
         (location->kind == BALLAST_ADDRESS_RETURN_OFFSET && location->address > 0);
}

/* Borrows both. */
BallastSymbols *ballast_symbols_new (BallastInput *input, BallastBuilder *builder);
void ballast_symbols_free (BallastSymbols *self);

/* Equal modules get one id. No file is opened yet. */
BallastModuleId ballast_symbols_add_module (BallastSymbols *self, BallastModule module);

/* Gives each location a frame, named "libgame.so[+1a2b]" or "unknown[+1a2b]" where there is
 * no symbol, and warns of missing and wrong binaries. Pass all locations at once: together
 * they tell whether a binary fits.
 */
void ballast_symbols_resolve (BallastSymbols *self, BallastLocation *locations, guint32 n);

/* The same, but what has no symbol gets no frame, and a missing binary
 * brings a warning only if symbols were given.
 */
void ballast_symbols_resolve_known (BallastSymbols *self, BallastLocation *locations, guint32 n);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (BallastSymbols, ballast_symbols_free)

G_END_DECLS
