#pragma once

// Declares what nvcc builds in, so that clang-tidy can read kernels as plain C++. Never compiled.

#include <cuda_runtime.h>
#include <device_launch_parameters.h>

#undef __launch_bounds__
#define __launch_bounds__(...)

template <class T>
T __ldg(const T* from);
template <class T>
T __ldcg(const T* from);
template <class T>
void __stcg(T* to, T value);
template <class T, class Operand>
T atomicAdd(T* to, Operand value);
int atomicExch(int* to, int value);
unsigned atomicAnd(unsigned* to, unsigned value);
unsigned atomicMax(unsigned* to, unsigned value);
unsigned atomicOr(unsigned* to, unsigned value);

template <class T>
T __shfl_sync(unsigned lanes, T value, int source);
template <class T>
T __shfl_up_sync(unsigned lanes, T value, int gap);
template <class T>
T __shfl_xor_sync(unsigned lanes, T value, int gap);
unsigned __activemask();
int __any_sync(unsigned lanes, bool value);
unsigned __ballot_sync(unsigned lanes, bool value);
void __syncthreads();
void __syncwarp();
void __threadfence();
void __threadfence_system();
int __syncthreads_or(bool value);

int __clz(int bits);
int __ffs(int bits);
int __float_as_int(float value);
float __saturatef(float value);
int __popc(unsigned bits);
int __vimax3_s32_relu(int a, int b, int c);
int __vimin3_s32(int a, int b, int c);
int max(int a, int b);
int min(int a, int b);
