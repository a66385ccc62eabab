"""Calls enlarge.cu from PyTorch and from CuPy, and holds each against PyTorch's own function."""

import ctypes
from pathlib import Path

import cupy
import torch

here = Path(__file__).resolve().parent

# ANCHOR: load
library = ctypes.CDLL(str(here / "libenlarge.so"))
pointer, number = ctypes.c_void_p, ctypes.c_int
library.enlarge.argtypes = [pointer, pointer, number, number, pointer]
library.enlarge.restype = ctypes.c_char_p


def enlarge(image: int, result: int, width: int, height: int, stream: int) -> None:
    if error := library.enlarge(image, result, width, height, stream):
        raise RuntimeError(error.decode())
    # ANCHOR_END: load


# ANCHOR: torch
def enlarge_tensor(image: torch.Tensor) -> torch.Tensor:
    image = image.to("cuda", torch.float32).contiguous()
    height, width = image.shape
    result = image.new_empty(2 * height, 2 * width)
    stream = torch.cuda.current_stream().cuda_stream
    enlarge(image.data_ptr(), result.data_ptr(), width, height, stream)
    return result
    # ANCHOR_END: torch


# ANCHOR: cupy
def enlarge_array(image: cupy.ndarray) -> cupy.ndarray:
    image = cupy.ascontiguousarray(image, "float32")
    height, width = image.shape
    result = cupy.empty((2 * height, 2 * width), "float32")
    enlarge(image.data.ptr, result.data.ptr, width, height, cupy.cuda.get_current_stream().ptr)
    return result
    # ANCHOR_END: cupy


# ANCHOR: raw
def enlarge_without_nvcc(image: cupy.ndarray) -> cupy.ndarray:
    texture, runtime = cupy.cuda.texture, cupy.cuda.runtime
    height, width = image.shape
    texel = texture.ChannelFormatDescriptor(32, 0, 0, 0, runtime.cudaChannelFormatKindFloat)
    array = texture.CUDAarray(texel, width, height)
    array.copy_from(cupy.ascontiguousarray(image, "float32"))
    handle = texture.TextureObject(
        texture.ResourceDescriptor(runtime.cudaResourceTypeArray, cuArr=array),
        texture.TextureDescriptor([runtime.cudaAddressModeClamp] * 2, runtime.cudaFilterModeLinear),
    )
    kernel = cupy.RawKernel((here / "enlarge.cu").read_text(), "enlarge_kernel")
    result = cupy.empty((2 * height, 2 * width), "float32")
    arguments = (handle, result, cupy.int32(width), cupy.int32(height))
    kernel(((width + 7) // 8, (height + 7) // 8), (16, 16), arguments)
    cupy.cuda.get_current_stream().synchronize()  # the texture ends with this function
    return result
    # ANCHOR_END: raw


def main() -> None:
    torch.manual_seed(1)
    image = torch.rand(301, 203, device="cuda").T  # not contiguous
    expected = torch.nn.functional.interpolate(image[None, None], scale_factor=2, mode="bilinear")
    results = {
        "PyTorch": enlarge_tensor(image),
        "CuPy": torch.from_dlpack(enlarge_array(cupy.from_dlpack(image))),
        "CuPy, without nvcc": torch.from_dlpack(enlarge_without_nvcc(cupy.from_dlpack(image))),
    }
    for name, result in results.items():
        print(f"{name}: differs by at most {(result - expected).abs().max():.0e}")


if __name__ == "__main__":
    main()
