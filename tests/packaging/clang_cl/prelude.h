// Lets MinGW's headers pass under _MSC_VER.
#include <_mingw.h>
#define __MINGW_IMPORT extern __declspec(dllimport)
// Clang's intrin.h declares _setjmp in its own way.
#define _INC_SETJMP
typedef void* jmp_buf;
