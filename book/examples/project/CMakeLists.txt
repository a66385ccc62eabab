cmake_minimum_required(VERSION 3.21)
project(blur LANGUAGES CXX CUDA)
find_package(CUDAToolkit REQUIRED)

add_library(blur blur.cu)
set_target_properties(blur PROPERTIES CUDA_SEPARABLE_COMPILATION ON)
target_compile_features(blur PUBLIC cxx_std_17)
target_link_libraries(blur PUBLIC CUDA::cudart)

enable_testing()
add_executable(blur_test blur_test.cpp)
target_link_libraries(blur_test blur)
add_test(NAME blur COMMAND blur_test)
