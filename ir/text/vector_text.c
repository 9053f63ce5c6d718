#include "ir/text/vector_text.h"

#include "ir/simd.h"
#include "support/put.h"

#include <inttypes.h>

void ir_put_lanes(GString *out, const IrModule *module, uint32_t lanes)
{
    for (uint32_t i = 0; i < IR_SHUFFLE_LANES; i++)
        putf(out, "%s%u", i ? ", " : "[", ir_lane_at(module, lanes, i));
    put_char(out, ']');
}

uint32_t scan_lanes(Scanner *scanner)
{
    uint8_t lanes[IR_SHUFFLE_LANES] = {0};
    for (size_t i = 0; i < IR_SHUFFLE_LANES && scan_expect(scanner, i ? "," : "["); i++) {
        const char *place = scanner->at;
        uint32_t lane = scan_u32(scanner);
        if (lane < 2 * IR_SHUFFLE_LANES)
            lanes[i] = (uint8_t)lane;
        else
            scan_error(scanner, place, "a shuffle picks from lanes 0 to 31");
    }
    scan_expect(scanner, "]");
    return ir_intern_lanes(scanner->module, lanes);
}

/* Upstream allows only its own ops in an initial value, and none of them makes an i128. */
#define OPENING "wasmssa.return {laksa.vector = array<i64:"

bool ir_put_initial_vector(GString *out, const IrFunc *fn, const IrOp *value)
{
    if (value->code != IR_W_SIMD || ir_simd_instructions[value->b].code != IR_V_ELEMENTS)
        return false;
    const IrRef *halves = ir_list(fn, value->a).at;
    if (!ir_is_number(fn, halves[0]) || !ir_is_number(fn, halves[1]))
        return false;
    putf(out, "{\n    " OPENING " %" PRId64 ", %" PRId64 ">}\n  }",
         (int64_t)ir_number_of(fn, halves[0]), (int64_t)ir_number_of(fn, halves[1]));
    return true;
}

IrRef scan_initial_vector(Scanner *scanner, IrFunc *fn)
{
    if (!scan_accept(scanner, "{ " OPENING))
        return 0;
    IrRef halves[2] = {scan_number(scanner, IR_I64)};
    scan_expect(scanner, ",");
    halves[1] = scan_number(scanner, IR_I64);
    scan_expect(scanner, ">}}");
    return ir_append(fn, IR_W_SIMD, IR_I128, ir_add_list(fn, halves, 2),
                     (uint32_t)ir_simd_with(IR_V_ELEMENTS, IR_I64X2), 0);
}
