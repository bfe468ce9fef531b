// A qemu plugin that tallies a runner's instructions by function, in a file that counting.py maps.
#include <fcntl.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

// Debian ships no header for the plugin interface.
typedef void translation_hook(uint64_t plugin, void *block);
typedef void execution_hook(unsigned cpu, void *data);
void qemu_plugin_register_vcpu_tb_trans_cb(uint64_t plugin, translation_hook *hook);
void qemu_plugin_register_vcpu_insn_exec_cb(void *instruction, execution_hook *hook, int flags,
                                            void *data);
size_t qemu_plugin_tb_n_insns(const void *block);
void *qemu_plugin_tb_get_insn(const void *block, size_t index);
const char *qemu_plugin_insn_symbol(const void *instruction);

const int qemu_plugin_version = 1;

typedef struct {
  uint64_t count;
  char name[NAME_BYTES];
} function;

static function *functions;
static bool in_call;
static const function *latest, *interrupted;

static function *function_named(const char *name) {
  for (function *f = functions; f < functions + MAX_FUNCTIONS; f++) {
    if (!*f->name) {
      snprintf(f->name, sizeof f->name, "%s", name);
    }
    if (strncmp(f->name, name, sizeof f->name - 1) == 0) {
      return f;
    }
  }
  abort();
}

static void count(unsigned cpu, void *data) {
  function *f = data;
  if (in_call && (!interrupted || f == interrupted)) {
    f->count++;
    latest = f;
    interrupted = NULL;
  }
}

static void enter_call(unsigned cpu, void *data) {
  in_call = true;
  count(cpu, data);
}

static void leave_call(unsigned cpu, void *data) { in_call = false, latest = interrupted = NULL; }

static void enter_handler(unsigned cpu, void *data) { interrupted = latest; }

static execution_hook *hook_for(const char *name) {
  const char *last_word = strrchr(name, '_');
  return strcmp(name, "dl_call_by_name") == 0              ? enter_call
         : strcmp(name, "serve") == 0                      ? leave_call
         : last_word && strcmp(last_word, "_handler") == 0 ? enter_handler
                                                           : count;
}

// Instruction by instruction, since a trap may leave a block early.
static void instrument(uint64_t plugin, void *block) {
  for (size_t i = 0; i < qemu_plugin_tb_n_insns(block); i++) {
    void *instruction = qemu_plugin_tb_get_insn(block, i);
    const char *symbol = qemu_plugin_insn_symbol(instruction), *name = symbol ? symbol : "?";
    qemu_plugin_register_vcpu_insn_exec_cb(instruction, hook_for(name), 0, function_named(name));
  }
}

// The one argument is tally=PATH.
int qemu_plugin_install(uint64_t plugin, const void *info, int argc, char **argv) {
  const int file = argc == 1 ? open(argv[0] + strlen("tally="), O_RDWR) : -1;
  functions =
      mmap(NULL, MAX_FUNCTIONS * sizeof *functions, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
  if (functions == MAP_FAILED) {
    perror("the instruction counter cannot map its tally");
    return -1;
  }
  qemu_plugin_register_vcpu_tb_trans_cb(plugin, instrument);
  return 0;
}
