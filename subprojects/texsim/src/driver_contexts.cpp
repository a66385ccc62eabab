// The driver API: devices, contexts, streams and events, and finding a call by its name.
#include <dlfcn.h>

#include <cstdio>
#include <utility>

#include "driver_call.h"

struct CUctx_st {
  bool is_live = false;
};

namespace texsim {
namespace {

CUctx_st own_context;
thread_local std::vector<CUcontext> pushed;

CUresult refuse_modules(const char* name = __builtin_FUNCTION()) {
  return run_driver_call(name, Needs::context, [name] {
    refuse(format("%s, or any loading of a GPU's machine code", name));
  });
}

}  // namespace

CUcontext primary_context() {
  static CUctx_st primary;
  return &primary;
}

}  // namespace texsim

using namespace texsim;

CUresult cuInit(unsigned flags) {
  return driver_call(
      [&] {
        TEXSIM_REQUIRE(flags == 0, unknown_value, "the flags are %#x", flags);
        driver_is_started = true;
      },
      Needs::nothing);
}
CUresult cuDriverGetVersion(int* version) {
  return driver_call([&] { give(version, CUDA_VERSION); }, Needs::nothing);
}
CUresult cuDeviceGetCount(int* count) {
  return driver_call([&] { give(count, 1); }, Needs::start);
}
CUresult cuDeviceGet(CUdevice* result, int number) {
  return driver_call(
      [&] {
        require_device(number);
        give(result, number);
      },
      Needs::start);
}
CUresult cuDeviceGetName(char* name, int bytes, CUdevice number) {
  return driver_call(
      [&] {
        require_device(number);
        TEXSIM_GIVEN(name, "the name");
        std::snprintf(name, bytes, "%s", properties().name);
      },
      Needs::start);
}
CUresult cuDeviceTotalMem(size_t* bytes, CUdevice number) {
  return driver_call(
      [&] {
        require_device(number);
        give(bytes, properties().totalGlobalMem);
      },
      Needs::start);
}
CUresult cuDeviceGetAttribute(int* value, CUdevice_attribute attribute, CUdevice number) {
  return driver_call(
      [&] {
        require_device(number);
        // The runtime has no name for these. All but the first ask about memory that texsim lacks.
        if (attribute == CU_DEVICE_ATTRIBUTE_CAN_TEX2D_GATHER) return give(value, 1);
        for (const int own : {102, 103, 104, 105, 107, 110, 136, 137, 146}) {
          if (attribute == own) return give(value, 0);
        }
        pass_on(cudaDeviceGetAttribute(value, static_cast<cudaDeviceAttr>(attribute), number));
      },
      Needs::start);
}
CUresult cuDevicePrimaryCtxRetain(CUcontext* context, CUdevice number) {
  return driver_call(
      [&] {
        require_device(number);
        give(context, primary_context());
      },
      Needs::start);
}
CUresult cuDevicePrimaryCtxRelease(CUdevice number) {
  return driver_call([&] { require_device(number); }, Needs::start);
}
CUresult cuCtxCreate(CUcontext* context, CUctxCreateParams*, unsigned, CUdevice number) {
  return driver_call(
      [&] {
        require_device(number);
        give(context, &own_context);
        if (own_context.is_live) refuse("two contexts from cuCtxCreate at once");
        own_context.is_live = true;
        pass_on(cuCtxPushCurrent(*context));
      },
      Needs::start);
}
CUresult cuCtxDestroy(CUcontext context) {
  return driver_call(
      [&] {
        TEXSIM_REQUIRE(context == &own_context && own_context.is_live, no_context,
                       "cuCtxCreate did not make this one");
        own_context.is_live = false;
        finish_all();
        device().holds_leaks = false;  // What the context held goes with it.
        if (driver_thread.context == context) pass_on(cuCtxPopCurrent(nullptr));
      },
      Needs::start);
}
CUresult cuCtxSetCurrent(CUcontext context) {
  return driver_call([&] { driver_thread.context = context; }, Needs::start);
}
CUresult cuCtxGetCurrent(CUcontext* context) {
  return driver_call([&] { give(context, driver_thread.context); }, Needs::start);
}
CUresult cuCtxPushCurrent(CUcontext context) {
  return driver_call([&] { pushed.push_back(std::exchange(driver_thread.context, context)); },
                     Needs::start);
}
CUresult cuCtxPopCurrent(CUcontext* context) {
  return driver_call([&] {
    if (context) *context = driver_thread.context;
    driver_thread.context = pushed.empty() ? nullptr : pushed.back();
    if (!pushed.empty()) pushed.pop_back();
  });
}
CUresult cuCtxGetDevice(CUdevice* number) {
  return driver_call([&] { give(number, 0); });
}
CUresult cuCtxSynchronize() {
  return driver_call([&] { finish_all(); });
}
CUresult cuStreamCreate(CUstream* stream, unsigned flags) {
  return driver_call([&] { pass_on(cudaStreamCreateWithFlags(stream, flags)); });
}
CUresult cuStreamDestroy(CUstream stream) {
  return driver_call([&] { pass_on(cudaStreamDestroy(stream)); });
}
CUresult cuStreamSynchronize(CUstream stream) {
  return driver_call([&] { pass_on(cudaStreamSynchronize(stream)); });
}
CUresult cuStreamWaitEvent(CUstream stream, CUevent event, unsigned flags) {
  return driver_call([&] { pass_on(cudaStreamWaitEvent(stream, event, flags)); });
}
CUresult cuEventCreate(CUevent* event, unsigned flags) {
  return driver_call([&] { pass_on(cudaEventCreateWithFlags(event, flags)); });
}
CUresult cuEventDestroy(CUevent event) {
  return driver_call([&] { pass_on(cudaEventDestroy(event)); });
}
CUresult cuEventRecord(CUevent event, CUstream stream) {
  return driver_call([&] { pass_on(cudaEventRecord(event, stream)); });
}
CUresult cuEventSynchronize(CUevent event) {
  return driver_call([&] { pass_on(cudaEventSynchronize(event)); });
}
CUresult cuEventElapsedTime(float* milliseconds, CUevent start, CUevent stop) {
  return driver_call([&] { pass_on(cudaEventElapsedTime(milliseconds, start, stop)); });
}

CUresult cuModuleLoad(CUmodule*, const char*) { return refuse_modules(); }
CUresult cuModuleLoadData(CUmodule*, const void*) { return refuse_modules(); }
CUresult cuModuleLoadFatBinary(CUmodule*, const void*) { return refuse_modules(); }
CUresult cuModuleUnload(CUmodule) { return refuse_modules(); }
CUresult cuModuleGetFunction(CUfunction*, CUmodule, const char*) { return refuse_modules(); }
CUresult cuModuleGetGlobal(CUdeviceptr*, size_t*, CUmodule, const char*) {
  return refuse_modules();
}
CUresult cuLaunchKernel(CUfunction, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned,
                        unsigned, CUstream, void**, void**) {
  return refuse_modules();
}

cudaError_t cudaGetDriverEntryPoint(const char* name, void** function, unsigned long long,
                                    cudaDriverEntryPointQueryResult* found) {
  return api([&] {
    TEXSIM_GIVEN(name, "the name");
    give(function, dlsym(RTLD_DEFAULT, name));
    if (found)
      *found = *function ? cudaDriverEntryPointSuccess : cudaDriverEntryPointSymbolNotFound;
  });
}
cudaError_t cudaGetDriverEntryPointByVersion(const char* name, void** function, unsigned,
                                             unsigned long long flags,
                                             cudaDriverEntryPointQueryResult* found) {
  return cudaGetDriverEntryPoint(name, function, flags, found);
}
