// damage read-past: out of bounds: a kernel touched byte 4096 of an allocation of 4096 bytes
// damage read-before: out of bounds: a kernel touched byte -4 of an allocation of 4096 bytes
// damage write-just-past: a write past the end of an allocation of 40 bytes
// damage write-just-before: a write before the start of an allocation of 40 bytes
// damage read-just-past: wrong result
// damage host-past: out of bounds: host code touched byte 4096
// damage null: a kernel touched the invalid address
// damage misaligned-load: the address is 4 bytes past a multiple of 16
// damage misaligned-store: the address is 8 bytes past a multiple of 16

struct alignas(16) Quad {
  float lane[4];
};

__global__ void move(float *to, const float *from) { *to = *from; }

__global__ void move_vector(float *to, const float *from) {
#ifdef __clang__
  // Clang checks the binding of a reference, but not the copy of a whole struct.
  [[maybe_unused]] const Quad &source = *reinterpret_cast<const Quad *>(from), &target = *reinterpret_cast<Quad *>(to);
#endif
  Quad quad = *reinterpret_cast<const Quad *>(from);
  *reinterpret_cast<float4 *>(to) = make_float4(quad.lane[0], quad.lane[1], quad.lane[2], quad.lane[3]);
}

void test() {
  float *small = managed<float>(10), *page = managed<float>(1024);
  for (int i = 0; i < 1024 + damaged("host-past"); i++) page[i] = i;

  const float *from = damaged("null") ? nullptr : page + (damaged("read-past") ? 1024 : damaged("read-before") ? -1 : 1023);
  RUN(shape(1, 1), move, small + (damaged("write-just-past") ? 10 : damaged("write-just-before") ? -1 : 9), from);
  RUN(shape(1, 1), move, page, small + 9 + damaged("read-just-past"));
  EXPECT(page[0] == 1023);

  RUN(shape(1, 1), move_vector, small + 4 + 2 * damaged("misaligned-store"), page + 8 + damaged("misaligned-load"));
  EXPECT(small[4] == 8 && small[7] == 11);
}
