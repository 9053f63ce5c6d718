/* Prints a module's attributes, and the remarks that follow its symbols. */
#include "ir/text/symbol_printer.h"
#include "ir/text/text.h"

void ir_print_opening(GString *out, const IrModule *module)
{
    Dictionary dictionary = {out, "module attributes {"};
    putf(dictionary_entry(&dictionary, "laksa.stage", true), "\"%s\"",
         ir_stage_names[module->stage]);
    if (module->stage > IR_STAGE_RAISED && module->version)
        putf(dictionary_entry(&dictionary, "laksa.version", true), "%u", module->version);
    if (module->settings.goal)
        putf(dictionary_entry(&dictionary, "laksa.goal", true), "\"%s\"",
             ir_goal_names[module->settings.goal]);
    dictionary_put_numbers(&dictionary, ir_module_numbers, module);
    for (size_t i = 0; module->layout.bookkeeping && i < IR_LAYOUT_NUMBERS; i++)
        putf(i ? out : dictionary_entry(&dictionary, "laksa.layout", true), "%s%u%s",
             i ? ", " : "array<i64: ",
             G_STRUCT_MEMBER(uint32_t, &module->layout, i * sizeof(uint32_t)),
             i + 1 < IR_LAYOUT_NUMBERS ? "" : ">");
    for (const IrFieldSpelling *field = ir_module_switches; field->name; field++)
        if (G_STRUCT_MEMBER(bool, module, field->offset))
            dictionary_entry(&dictionary, field->name, false);
    dictionary_put_kept(&dictionary, module, module->attributes);
    put(out, "} {\n");
}

void ir_print_closing(GString *out, const IrModule *module)
{
    for (uint32_t i = 0; !module->is_kernel && i < module->exports.count; i++) {
        put(out, "  \"laksa.export\"() {name = ");
        ir_put_string(out, module->exports.at[i].name);
        put(out, ", of = ");
        ir_put_symbol_name(out, module, module->exports.at[i].symbol);
        put(out, "} : () -> ()\n");
    }
    IR_EACH_SYMBOL (id, module, IR_ANY_SYMBOL) {
        uint32_t refinement =
            ir_symbol(module, id)->refinement | ir_signature_of(module, id)->refinement;
        if (!refinement)
            continue;
        putf(out, "  \"laksa.refine\"() {name = \"%s\", of = ", module->strings.at[refinement]);
        ir_put_symbol_name(out, module, id);
        put(out, "} : () -> ()\n");
    }
    if (module->start) {
        put(out, "  \"laksa.start\"() {of = ");
        ir_put_symbol_name(out, module, module->start);
        put(out, "} : () -> ()\n");
    }
    put(out, "}\n");
}
