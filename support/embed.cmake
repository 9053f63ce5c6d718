# cmake -DNAME=array -DFOLDER=path -DFILES=paths -DOUTPUT=file.c -P embed.cmake
# Writes the files as one of the arrays of embedded.h. Each is named by its path within FOLDER, or
# by its base name if it lies elsewhere.
set(arrays "")
set(rows "")
foreach(path IN LISTS FILES)
    file(RELATIVE_PATH file "${FOLDER}" "${path}")
    string(REGEX REPLACE "^\\.\\./.*/" "" file "${file}")
    string(MAKE_C_IDENTIFIER "${file}" array)
    file(READ "${path}" digits HEX)
    string(REGEX REPLACE "(..)" "0x\\1," bytes "${digits}")
    string(APPEND arrays "static const unsigned char ${array}[] = {${bytes}0};\n")
    string(APPEND rows "    {\"${file}\", {(const char *)${array}, sizeof ${array} - 1}},\n")
endforeach()
file(WRITE "${OUTPUT}" "#include \"support/embedded.h\"\n${arrays}"
    "const EmbeddedFile ${NAME}[] = {\n${rows}    {NULL, {NULL, 0}}\n};\n")
