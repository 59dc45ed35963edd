func.func @all(%i: index) {
  %add = index.add %i, %i
  %sub = index.sub %i, %i
  %mul = index.mul %i, %i
  %divs = index.divs %i, %i
  %divu = index.divu %i, %i
  %ceildivs = index.ceildivs %i, %i
  %ceildivu = index.ceildivu %i, %i
  %floordivs = index.floordivs %i, %i
  %rems = index.rems %i, %i
  %remu = index.remu %i, %i
  %maxs = index.maxs %i, %i
  %maxu = index.maxu %i, %i
  %mins = index.mins %i, %i
  %minu = index.minu %i, %i
  %shl = index.shl %i, %i
  %shrs = index.shrs %i, %i
  %shru = index.shru %i, %i
  %and = index.and %i, %i
  %or = index.or %i, %i
  %xor = index.xor %i, %i
  %narrow = index.casts %i : index to si8
  %wide = index.castu %narrow : si8 to index
  %less = index.cmp ult(%i, %wide)
  %bits = index.sizeof
  %minus = index.constant -1
  %yes = index.bool.constant true
  return
}
// -----
// A module is a graph region, so an op there may use its own result. That keeps these cases to a line.
%r = "index.add"(%r, %r) : (i64, i64) -> i64 // error: invalid-type must be index
// -----
%r = "index.sub"(%r, %r) : (i64, i64) -> i64 // error: invalid-type must be index
// -----
%r = "index.mul"(%r, %r) : (i64, i64) -> i64 // error: invalid-type must be index
// -----
%r = "index.divs"(%r, %r) : (i64, i64) -> i64 // error: invalid-type must be index
// -----
%r = "index.divu"(%r, %r) : (i64, i64) -> i64 // error: invalid-type must be index
// -----
%r = "index.ceildivs"(%r, %r) : (i64, i64) -> i64 // error: invalid-type must be index
// -----
%r = "index.ceildivu"(%r, %r) : (i64, i64) -> i64 // error: invalid-type must be index
// -----
%r = "index.floordivs"(%r, %r) : (i64, i64) -> i64 // error: invalid-type must be index
// -----
%r = "index.rems"(%r, %r) : (i64, i64) -> i64 // error: invalid-type must be index
// -----
%r = "index.remu"(%r, %r) : (i64, i64) -> i64 // error: invalid-type must be index
// -----
%r = "index.maxs"(%r, %r) : (i64, i64) -> i64 // error: invalid-type must be index
// -----
%r = "index.maxu"(%r, %r) : (i64, i64) -> i64 // error: invalid-type must be index
// -----
%r = "index.mins"(%r, %r) : (i64, i64) -> i64 // error: invalid-type must be index
// -----
%r = "index.minu"(%r, %r) : (i64, i64) -> i64 // error: invalid-type must be index
// -----
%r = "index.shl"(%r, %r) : (i64, i64) -> i64 // error: invalid-type must be index
// -----
%r = "index.shrs"(%r, %r) : (i64, i64) -> i64 // error: invalid-type must be index
// -----
%r = "index.shru"(%r, %r) : (i64, i64) -> i64 // error: invalid-type must be index
// -----
%r = "index.and"(%r, %r) : (i64, i64) -> i64 // error: invalid-type must be index
// -----
%r = "index.or"(%r, %r) : (i64, i64) -> i64 // error: invalid-type must be index
// -----
%r = "index.xor"(%r, %r) : (i64, i64) -> i64 // error: invalid-type must be index
// -----
%r = index.casts %r : index to index // error: invalid-type between index and an integer type
// -----
%r = index.castu %r : i32 to i32 // error: invalid-type between index and an integer type
// -----
%x = ub.poison : index
%r = index.cmp lt(%x, %x) // error: invalid-attribute 'lt' is not one of
// -----
%r = "index.sizeof"() : () -> i32 // error: invalid-type must be index
// -----
%r = index.constant true // error: invalid-attribute an integer of type index
// -----
%r = "index.bool.constant"() {value = 1 : i8} : () -> i1 // error: invalid-attribute true or false
