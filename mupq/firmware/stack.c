/* Stack of each operation, and the heap if the scheme took any. Keys and messages are static,
 * so they are left out, as in pqm4. */
#include "operations.h"
#include "run.h"

const size_t measured_message_bytes = 32;

int main(void)
{
    run_begin(CLOCK_FAST);
    for (const struct operation *operation = mupq_operations; operation->name; operation++) {
        if (operation->prepare)
            operation->prepare();
        size_t room = hal_get_stack_size() + hal_get_heap_size();
        hal_spraystack();
        int status = operation->run();
        size_t used = hal_checkstack();
        if (used + hal_get_heap_size() >= room) {
            hal_send_str("ERROR stack overflow: no paint is left");
            run_end();
        }
        run_require(operation->function, status);
        send_figure(operation->name, "stack usage", used);
    }
    if (hal_get_heap_size() > 0)
        send_figure("heap", "usage", hal_get_heap_size());
    hal_send_str(operations_verdict());
    run_end();
}
