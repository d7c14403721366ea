/* Fills two arenas and frees every other block. Then it prints the allocator's statistics to
 * standard error and its counters to standard output, and waits for the end of its input.
 */

#include <dlfcn.h>
#include <malloc.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define N_SACKS 1000
#define SACK_SIZE 3000

static void *sacks[2][N_SACKS];

static void *
fill (void *data)
{
  void **row = data;

  for (int i = 0; i < N_SACKS; i++)
    row[i] = calloc (1, SACK_SIZE);
  for (int i = 0; i < N_SACKS; i += 2)
    free (row[i]);

  return NULL;
}

int
main (int argc, char *argv[])
{
  int (*get_counter) (const char *, size_t *) =
      dlsym (RTLD_DEFAULT, "MallocExtension_GetNumericProperty");
  struct mallinfo2 counters;
  pthread_t thread;
  size_t in_use;
  char byte;

  pthread_create (&thread, NULL, fill, sacks[0]);
  pthread_join (thread, NULL);
  fill (sacks[1]);
  sacks[0][0] = calloc (SACK_SIZE, N_SACKS);

  counters = mallinfo2 ();
  in_use = counters.uordblks + counters.hblkhd;
  if (get_counter != NULL)
    get_counter ("generic.current_allocated_bytes", &in_use);

  if (argc > 1 && strcmp (argv[1], "xml") == 0)
    malloc_info (0, stderr);
  else
    malloc_stats ();

  printf ("%zu %zu\n", in_use, counters.arena + counters.hblkhd);
  fflush (stdout);
  return read (STDIN_FILENO, &byte, 1) != 0;
}
