# cmake -DINPUT=FILE -DOUTPUT=FILE.cpp -DNAMESPACE=a::b -DNAME=name -P Embed.cmake
# Writes a source file that defines the std::string_view NAME as the bytes of INPUT.
file(READ ${INPUT} hex HEX)
string(LENGTH "${hex}" digits)
math(EXPR size "${digits} / 2")
string(REGEX REPLACE "(..)" "\\\\x\\1" escaped "${hex}")
file(WRITE ${OUTPUT} "#include <string_view>
#pragma GCC diagnostic ignored \"-Woverlength-strings\"
namespace ${NAMESPACE} {
extern const std::string_view ${NAME};
const std::string_view ${NAME}{\"${escaped}\", ${size}};
}
")
