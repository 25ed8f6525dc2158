; The memory of the arrays that kernels make: the part of numba's runtime that its code calls.
; One block holds a header and the data. Python's raw allocator needs no GIL, and tracemalloc sees it.
; Counts take no lock, since only the thread that made an array changes them, or one with the GIL.

%header = type { i64, ptr } ; The count of references, and the data.

declare ptr @PyMem_RawMalloc(i64)
declare void @PyMem_RawFree(ptr)
declare ptr @PyCapsule_GetPointer(ptr, ptr)

define ptr @NRT_MemInfo_alloc_aligned(i64 %size, i32 %narrow_alignment) {
  %alignment = zext i32 %narrow_alignment to i64
  %before = add i64 %alignment, 16
  %total = add i64 %size, %before
  %block = call ptr @PyMem_RawMalloc(i64 %total)
  %failed = icmp eq ptr %block, null
  br i1 %failed, label %done, label %fill
fill:
  %latest = getelementptr i8, ptr %block, i64 %before
  %mask = sub i64 0, %alignment
  %data = call ptr @llvm.ptrmask.p0.i64(ptr %latest, i64 %mask)
  %field = getelementptr %header, ptr %block, i32 0, i32 1
  store i64 1, ptr %block
  store ptr %data, ptr %field
  br label %done
done:
  ret ptr %block
}

define ptr @NRT_MemInfo_alloc(i64 %size) {
  %block = call ptr @NRT_MemInfo_alloc_aligned(i64 %size, i32 8)
  ret ptr %block
}

define ptr @NRT_Allocate(i64 %size) {
  %data = call ptr @PyMem_RawMalloc(i64 %size)
  ret ptr %data
}

define void @NRT_Free(ptr %data) {
  call void @PyMem_RawFree(ptr %data)
  ret void
}

define ptr @NRT_MemInfo_data_fast(ptr %block) {
  %field = getelementptr %header, ptr %block, i32 0, i32 1
  %data = load ptr, ptr %field
  ret ptr %data
}

; A kernel's arguments are borrowed, and have no block.
define void @NRT_incref(ptr %block) alwaysinline {
  %borrowed = icmp eq ptr %block, null
  br i1 %borrowed, label %done, label %count
count:
  %old = load i64, ptr %block
  %new = add i64 %old, 1
  store i64 %new, ptr %block
  br label %done
done:
  ret void
}

define void @NRT_decref(ptr %block) alwaysinline {
  %borrowed = icmp eq ptr %block, null
  br i1 %borrowed, label %done, label %count
count:
  %old = load i64, ptr %block
  %new = sub i64 %old, 1
  store i64 %new, ptr %block
  %unused = icmp eq i64 %new, 0
  br i1 %unused, label %free, label %done
free:
  call void @PyMem_RawFree(ptr %block) cold
  br label %done
done:
  ret void
}

; The destructor of the capsule through which a NumPy array holds a block.
define void @release_capsule(ptr %capsule) {
  %block = call ptr @PyCapsule_GetPointer(ptr %capsule, ptr null)
  call void @NRT_decref(ptr %block)
  ret void
}
