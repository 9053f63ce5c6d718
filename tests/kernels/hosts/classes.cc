// A host of classes.mlir.
#include "../../embedding/expect.h"
#include "app.h"

int main()
{
    filterClass filter;
    filter.fieldName0[1] = 5;
    EXPECT(filter.execute(), 3);
    EXPECT_OK(filter.status);
    EXPECT(filter.fieldName2[0], 6);
    EXPECT(filter.fieldName2[1], 5);
    filter.fieldName1 = 2;
    EXPECT(filter.execute(), 0);
    EXPECT(filter.status, LAKSA_MEMORY_OUT_OF_BOUNDS);

    mainClass first, second;
    first.fieldName0 = 2;
    EXPECT(first.execute(), 86);
    EXPECT(first.execute(), 72);
    EXPECT(first.fieldName1, -14);
    EXPECT(first.total[0], 72);
    EXPECT(second.total[0], 100);
    return 0;
}
