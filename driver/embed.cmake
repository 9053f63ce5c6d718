# cmake -DNAME=array -DFOLDER=path -DOUTPUT=file.c -P embed.cmake
# Writes the files of a folder as one of the arrays of embedded.h.
file(GLOB paths "${FOLDER}/*")
set(arrays "")
set(rows "")
foreach(path IN LISTS paths)
    get_filename_component(file "${path}" NAME)
    string(MAKE_C_IDENTIFIER "${file}" array)
    file(READ "${path}" digits HEX)
    string(REGEX REPLACE "(..)" "0x\\1," bytes "${digits}")
    string(APPEND arrays "static const unsigned char ${array}[] = {${bytes}0};\n")
    string(APPEND rows "    {\"${file}\", {(const char *)${array}, sizeof ${array} - 1}},\n")
endforeach()
file(WRITE "${OUTPUT}" "#include \"driver/embedded.h\"\n${arrays}"
    "const EmbeddedFile ${NAME}[] = {\n${rows}    {NULL, {NULL, 0}}\n};\n")
