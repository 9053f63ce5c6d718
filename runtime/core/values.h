/* Reading and writing an array of laksa_value, in the module's own types. */
#pragma once

#define value32(values, i) ((u32)(values)[i].i32)
#define value64(values, i) ((u64)(values)[i].i64)
#define valuef32(values, i) ((values)[i].f32)
#define valuef64(values, i) ((values)[i].f64)
#define value128(values, i) laksa_from_host((values)[i].v128)
#define valueref(values, i) ((values)[i].externref)
#define setvalue32(values, i, x) (void)((values)[i].i32 = (s32)(x))
#define setvalue64(values, i, x) (void)((values)[i].i64 = (s64)(x))
#define setvaluef32(values, i, x) (void)((values)[i].f32 = (x))
#define setvaluef64(values, i, x) (void)((values)[i].f64 = (x))
#define setvalue128(values, i, x) (void)((values)[i].v128 = laksa_to_host(x))
#define setvalueref(values, i, x) (void)((values)[i].externref = (x))
#define clearvalues(values) memset(values, 0, sizeof(values))
