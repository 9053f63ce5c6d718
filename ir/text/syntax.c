#include "ir/text/syntax.h"

const char *const constant_op_names[] = {"wasmssa.const", "arith.constant", "arith.constant",
                                         "emitc.constant"};

/* Formats:
 *
 *     $N  the name                   $V  the visibility             $Q  a global's qualifiers
 *     $S  the signature              $T  a global's type            $L  limits, as a type
 *     $m  an import's module         $f  an import's field          $M  "mutable", if it is
 *     $D  attributes                 $A  likewise, after a keyword  $t  an import's type, as one
 *     $B  the body, if there is one  $R  likewise, in parentheses
 *     $=  a global's initial value   $I  likewise, as a region of wasmssa
 */
/* clang-format off */
const SymbolOp symbol_ops[] = {
    {"wasmssa.import_func",   IR_FUNCTION, IR_STAGE_WASMSSA, FOR_IMPORT, " $f from $m as $N$t"},
    {"wasmssa.import_table",  IR_TABLE,    IR_STAGE_WASMSSA, FOR_IMPORT, " $f from $m as $N$t"},
    {"wasmssa.import_mem",    IR_MEMORY,   IR_STAGE_WASMSSA, FOR_IMPORT, " $f from $m as $N$t"},
    {"wasmssa.import_global", IR_GLOBAL,   IR_STAGE_WASMSSA, FOR_IMPORT, " $f from $m as $N$M : $T"},
    {"wasmssa.func",          IR_FUNCTION, IR_STAGE_WASMSSA, FOR_ANY,    " $V$N$S$A$B"},
    {"wasmssa.table",         IR_TABLE,    IR_STAGE_WASMSSA, FOR_ANY,    " $N $L$t"},
    {"wasmssa.memory",        IR_MEMORY,   IR_STAGE_WASMSSA, FOR_ANY,    " $N $L$t"},
    {"wasmssa.global",        IR_GLOBAL,   IR_STAGE_WASMSSA, FOR_ANY,    " $N $T$M : $I"},
    {"func.func",             IR_FUNCTION, IR_STAGE_RAISED,  FOR_ANY,    " $V$N$S$A$B"},
    {"memref.global",         IR_GLOBAL,   IR_STAGE_RAISED,  FOR_ANY,    " $Q$N : $T$=$D"},
    {"\"func.func\"",         IR_FUNCTION, IR_STAGE_RAISED,  FOR_ANY,    "()$D$R$D : () -> ()"},
    {"\"memref.global\"",     IR_GLOBAL,   IR_STAGE_RAISED,  FOR_ANY,    "()$D : () -> ()"},
    {"emitc.class",           IR_CLASS,    IR_STAGE_EMITC,   FOR_ANY,    " $V$N {"},
    {"emitc.field",           IR_GLOBAL,   IR_STAGE_EMITC,   FOR_MEMBER, " $Q$N : $T$=$D"},
    {"emitc.func",            IR_FUNCTION, IR_STAGE_EMITC,   FOR_ANY,    " $V$N$S$A$B"},
    {"emitc.global",          IR_GLOBAL,   IR_STAGE_EMITC,   FOR_ANY,    " $Q$N : $T$=$D"},
    {"\"laksa.table\"",       IR_TABLE,    ANY_STAGE,        FOR_ANY,    "()$R$D : () -> ()"},
    {"\"laksa.memory\"",      IR_MEMORY,   ANY_STAGE,        FOR_ANY,    "()$D : () -> ()"},
    {"\"laksa.tag\"",         IR_TAG,      ANY_STAGE,        FOR_ANY,    "()$D : () -> ()"},
    {"\"laksa.elements\"",    IR_ELEMENTS, ANY_STAGE,        FOR_ANY,    "()$R$D : () -> ()"},
    {"\"laksa.data\"",        IR_DATA,     ANY_STAGE,        FOR_ANY,    "()$R$D : () -> ()"},
    {NULL},
};
/* clang-format on */

IrStage symbol_op_stage(const IrModule *module)
{
    return module->stage == IR_STAGE_OPTIMIZED ? IR_STAGE_RAISED : module->stage;
}

bool is_beyond_wasmssa(const IrSymbol *symbol)
{
    if (symbol->kind == IR_TABLE || symbol->kind == IR_MEMORY)
        return ir_has_body(symbol) || symbol->flags & IR_BYTE_PAGES;
    return symbol->kind != IR_FUNCTION && symbol->kind != IR_GLOBAL;
}
