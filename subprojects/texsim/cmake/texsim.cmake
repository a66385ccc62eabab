# A toolchain file that builds a CUDA project for texsim, with no change to the project:
#   cmake -B build --toolchain PREFIX/lib/texsim/cmake/texsim.cmake
get_filename_component(texsimcc "${CMAKE_CURRENT_LIST_DIR}/../texsimcc" ABSOLUTE)
list(APPEND CMAKE_MODULE_PATH "${CMAKE_CURRENT_LIST_DIR}")

# C++ files call the runtime too, and a program is linked as C++ if it has any. CMake's own trials
# of a compiler read its machine code, so they are answered here.
foreach(language CXX CUDA)
  set(CMAKE_${language}_COMPILER "${texsimcc}")
  set(CMAKE_${language}_COMPILER_ID_RUN TRUE)
  set(CMAKE_${language}_COMPILER_FORCED TRUE)
  set(CMAKE_${language}_STANDARD_COMPUTED_DEFAULT 17)
  set(CMAKE_${language}_EXTENSIONS_COMPUTED_DEFAULT OFF)
  set(CMAKE_${language}_SIZEOF_DATA_PTR 8)
  set(CMAKE_${language}_COMPILER_ABI ELF)
  foreach(standard 11 14 17 20)
    string(TOLOWER "${language}_std_${standard}" feature)
    list(APPEND CMAKE_${language}_COMPILE_FEATURES ${feature})
  endforeach()
endforeach()
set(CMAKE_CXX_COMPILER_ID GNU)
set(CMAKE_CXX_COMPILER_VERSION 12.0)
set(CMAKE_CUDA_COMPILER_ID NVIDIA)
set(CMAKE_CUDA_COMPILER_VERSION 13.0.0)
# CMake looks for the linker in what nvcc says of its steps.
set(CMAKE_CUDA_COMPILER_PRODUCED_OUTPUT "#$ LIBRARIES= -lcudart\n#$ \"${texsimcc}\" -lcudart\n")
set(CMAKE_CUDA_ARCHITECTURES 90 CACHE STRING "")
