/* For `run -g`. The module's code stores here the location of each op that can trap. */
uint32_t harness_location;

static laksa_status harness_read_location(int32_t *location)
{
    *location = (int32_t)harness_location;
    return LAKSA_OK;
}
