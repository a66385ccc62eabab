NVCC ?= nvcc
NVCCFLAGS = -O2 -std=c++14 -arch=sm_80

test: blur_test
	./blur_test

blur_test: blur_test.cpp blur.o
	$(NVCC) $(NVCCFLAGS) $^ -o $@

%.o: %.cu
	$(NVCC) $(NVCCFLAGS) -M $< -o $*.d
	$(NVCC) $(NVCCFLAGS) -c $< -o $@

-include blur.d
.PHONY: test
