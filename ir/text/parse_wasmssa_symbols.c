/* The symbols that wasmssa has ops for, functions aside. */
#include "ir/pack.h"
#include "ir/text/symbol_parser.h"
#include "ir/text/vector_text.h"

void parse_limits_type(Parser *parser)
{
    Scanner *scanner = &parser->scanner;
    IrSymbol *draft = &parser->draft;
    scan_expect(scanner, draft->kind == IR_MEMORY ? "!wasmssa<limit" : "!wasmssa<tabletype");
    if (draft->kind == IR_TABLE)
        draft->type = symbol_type_for(parser, scan_type(scanner));
    scan_expect(scanner, "[");
    draft->min = scan_u32(scanner);
    scan_expect(scanner, ":");
    if (scan_peek(scanner) != ']') {
        draft->max = scan_u32(scanner);
        draft->flags |= IR_HAS_MAX;
    }
    scan_expect(scanner, "]>");
}

void parse_wasmssa_import(Parser *parser)
{
    Scanner *scanner = &parser->scanner;
    IrSymbol *draft = &parser->draft;
    draft->flags |= IR_IMPORTED;
    draft->field = keep_string(parser);
    scan_expect(scanner, "from");
    draft->module = keep_string(parser);
    scan_expect(scanner, "as");
    parse_symbol_name(parser);
    if (draft->kind != IR_GLOBAL) {
        parse_symbol_attributes(parser);
        return;
    }
    draft->flags |= scan_accept(scanner, "mutable") ? IR_MUTABLE : 0;
    scan_accept(scanner, "nested");
    scan_expect(scanner, ":");
    draft->type = symbol_type_for(parser, scan_type(scanner));
}

void parse_wasmssa_storage(Parser *parser)
{
    parse_symbol_name(parser);
    parse_limits_type(parser);
    parse_symbol_attributes(parser);
}

static void end_initial_value(Parser *parser, IrRef value)
{
    ir_append_operands(parser->code.fn, IR_W_RETURN, IR_NONE, &value, 1);
    ir_func_finish(parser->code.fn);
    ir_pack(parser->code.fn);
}

static void parse_initial_reference(Parser *parser, const char *place)
{
    Scanner *scanner = &parser->scanner;
    uint32_t function = scan_accept(scanner, "=") ? scan_symbol(scanner) : 0;
    scan_expect(scanner, "}}");
    if (scanner->declaring || scan_failed(scanner))
        return;
    IrType type = parser->draft.type;
    if (function ? type != IR_FUNCREF || ir_symbol(parser->module, function)->kind != IR_FUNCTION
                 : !ir_is_reference(type)) {
        scan_error(scanner, place, "the reference does not fit the global's type");
        return;
    }
    IrRef value =
        function ? ir_symbol_constant(parser->module, IR_STAGE_WASMSSA, IR_FUNCTION_REF, function)
                 : ir_zero(parser->module, type);
    end_initial_value(parser, value);
}

void parse_wasmssa_global(Parser *parser)
{
    parse_symbol_name(parser);
    parser->draft.type = symbol_type_for(parser, scan_type(&parser->scanner));
    parser->draft.flags |= scan_accept(&parser->scanner, "mutable") ? IR_MUTABLE : 0;
    scan_expect(&parser->scanner, ":");
    const char *place = parser->scanner.at;
    IrRef vector =
        parser->draft.type == IR_I128 ? scan_initial_vector(&parser->scanner, parser->code.fn) : 0;
    if (scan_accept(&parser->scanner, "{ wasmssa.return {laksa.reference"))
        parse_initial_reference(parser, place);
    else if (!vector)
        parse_body(parser);
    else if (!parser->scanner.declaring)
        end_initial_value(parser, vector);
}
