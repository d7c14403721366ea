/* Most captures have no build ids, and another build would give wrong names without
 * any error. But in the right one each address is code, and each return address follows a call.
 */

#include "importers/symbols/ballast-fit.h"

/* About one place in ten follows a call by chance. */
#define CALLS_FOR_PROOF 8

static gboolean
follows_x86_call (const guint8 *end)
{
  if (end[-5] == 0xe8)
    return TRUE;

  /* An indirect call is FF /2, and its next bytes tell its length. */
  for (int length = 2; length <= 7; length++)
    {
      const guint8 *call = end - length;
      int mode = call[1] >> 6, base = call[1] & 7;
      gboolean has_index = mode != 3 && base == 4;
      int displacement = mode == 1 ? 1 : mode == 2 ? 4 : 0;

      if (has_index && length > 2)
        base = call[2] & 7;
      if (mode == 0 && base == 5)
        displacement = 4;
      if (call[0] == 0xff && (call[1] >> 3 & 7) == 2 && length == 2 + has_index + displacement)
        return TRUE;
    }

  return FALSE;
}

static gboolean
follows_arm64_call (const guint8 *end)
{
  guint32 word;

  memcpy (&word, end - sizeof word, sizeof word);
  word = GUINT32_FROM_LE (word);

  /* BL, or BLR with or without pointer authentication. */
  return (word & 0xfc000000) == 0x94000000 || (word & 0xfefff000) == 0xd63f0000;
}

static gboolean
can_see_calls (const BallastElf *elf)
{
  return elf->machine == BALLAST_MACHINE_X86 || elf->machine == BALLAST_MACHINE_X86_64 ||
         elf->machine == BALLAST_MACHINE_ARM64;
}

static gboolean
follows_call (const BallastElf *elf, guint64 offset)
{
  const guint8 *bytes = (const guint8 *) elf->bytes.data;

  if (offset < 8 || offset > elf->bytes.len)
    return FALSE;

  return elf->machine == BALLAST_MACHINE_ARM64 ? follows_arm64_call (bytes + offset)
                                               : follows_x86_call (bytes + offset);
}

gboolean
ballast_fit_get_address (const BallastElf *elf, const BallastLocation *location, guint64 *address)
{
  if (location->kind != BALLAST_ADDRESS_VIRTUAL)
    return ballast_elf_offset_to_address (elf, ballast_location_get_place (location), address);

  *address = location->address;
  return ballast_elf_holds_address (elf, *address);
}

BallastFit
ballast_fit_judge (const BallastElf *elf, GPtrArray *locations)
{
  guint n_misfits = 0, n_calls = 0;

  for (guint i = 0; i < locations->len; i++)
    {
      const BallastLocation *location = locations->pdata[i];
      gboolean is_call = location->kind == BALLAST_ADDRESS_RETURN_OFFSET && can_see_calls (elf);
      guint64 address;

      if (location->kind != BALLAST_ADDRESS_VIRTUAL && !elf->has_code)
        return BALLAST_FIT_UNTESTABLE;

      if (!ballast_fit_get_address (elf, location, &address) ||
          (is_call && !follows_call (elf, location->address)))
        n_misfits++;
      else
        n_calls += is_call;
    }

  /* Signal handlers and coroutines return to places that no call precedes. */
  if (n_misfits == locations->len || (n_misfits > 1 && n_misfits > locations->len / 10))
    return BALLAST_FIT_WRONG;

  return n_calls >= CALLS_FOR_PROOF ? BALLAST_FIT_PROVEN : BALLAST_FIT_POSSIBLE;
}

gboolean
ballast_fit_suits_path (const BallastElf *elf, const char *path)
{
  static const struct
  {
    const char *folder;
    BallastMachine machine;
  } folders[] = {
    { "/lib/arm64/", BALLAST_MACHINE_ARM64 },   { "/lib/arm64-v8a/", BALLAST_MACHINE_ARM64 },
    { "/lib/arm/", BALLAST_MACHINE_ARM },       { "/lib/armeabi-v7a/", BALLAST_MACHINE_ARM },
    { "/lib/x86_64/", BALLAST_MACHINE_X86_64 }, { "/lib/x86/", BALLAST_MACHINE_X86 },
  };

  for (guint i = 0; i < G_N_ELEMENTS (folders); i++)
    if (strstr (path, folders[i].folder) != NULL)
      return elf->machine == folders[i].machine;

  return TRUE;
}
