func.func @results(%a: i32, %n: index) -> i32 { //@loc(a, "%a"), loc(n, "%n"), refs("%a", a, a1, a2)
  %r:2 = "pair"(%a) {s = "é😀 %a", t = "😀"} : (i32) -> (i32, i32) //@loc(r, "%r"), loc(a1, "%a"), def(`😀 |%a`), def("pa|ir")
  %s = arith.addi %r#0, %r#1 : i32 // not %r //@loc(r0, "|%r|#0"), loc(r1, "|%r|#1"), def("#|1", r), def("not |%r")
  "😀"() : () -> () %t = arith.addi %r, %a : i32 //@loc(r2, "%r"), loc(a2, "%a"), def("%a| :", a), def("%t", "%t")
  //@refs(r, r, r0, r1, r2), refs(r1, r, r1), refs(r2, r, r0, r2)
  //@rename(r1, "both", "%both", r, r0, r1, r2), rename(a, "%7", "%7", a, a1, a2), rename(a, "a", "%a", a, a1, a2)
  //@norename(a, "s", "clash with the %s on line 3"), norename(r, "%n", "line 1")
  //@norename(a, "", "legal"), norename(a, "1x", "legal"), norename(a, "a b", "legal"), norename(a, "@a", "legal"), norename(a, "é", "legal"), norename(a, "a#1", "legal")
  return %s : i32
}

func.func @scopes(%n: index, %c: i1, %m: memref<8xf32>) { //@loc(n2, "%n"), loc(c, "%c")
  %sum = scf.for %i = %n to %n step %n iter_args(%acc = %n) -> index { //@loc(sum, "%sum"), loc(i, "%i"), loc(acc, "%acc")
    %inner = arith.addi %acc, %i : index //@loc(inner, "%inner"), loc(i1, "|%i| :"), def("%acc", acc)
    scf.yield %inner : index //@loc(inner1, "%inner")
  }
  %late = arith.constant 0 : index //@loc(late, "%late")
  affine.for %0 = 1 to 4 { //@loc(iv, "%0")
    %v = affine.load %m[%0 + %0-1] : memref<8xf32> //@loc(iv1, "%0"), loc(iv2, "|%0|-"), loc(v, "%v")
  }
  // A name is free again once its region has ended, and an op's results are not in sight in its regions.
  //@rename(late, "inner", "%inner", late), rename(inner, "late", "%late", inner, inner1), rename(sum, "i", "%i", sum), rename(i, "a", "%a", i, i1)
  //@norename(c, "inner", "clash"), norename(inner, "c", "clash"), norename(late, "v", "clash"), norename(v, "late", "clash"), norename(i, "acc", "clash")
  //@refs(iv2, iv, iv1, iv2), rename(iv, "k", "%k|%k ", iv, iv1, iv2)
  return
}

func.func @blocks(%c: i1) -> i32 {
  cf.br ^second //@loc(second1, "^second"), def("^second", second)
^first(%x: i32): //@loc(first, "^first"), loc(x, "%x")
  "nest"() ({
    %nested = arith.addi %x, %ahead : i32 //@loc(x1, "%x"), loc(ahead1, "%ahead"), def("%ahead", ahead)
    cf.br ^second //@loc(other1, "^second")
  ^second: //@loc(other, "^second")
    "end"() : () -> ()
  }) : () -> ()
  return %x : i32 //@loc(x2, "%x")
^second: //@loc(second, "^second")
  %ahead = arith.constant 1 : i32 //@loc(ahead, "%ahead")
  cf.cond_br %c, ^first(%ahead : i32), ^second //@loc(first1, "^first"), loc(ahead2, "%ahead"), loc(second2, "^second")
  //@refs(x, x, x1, x2), refs(ahead, ahead, ahead1, ahead2), refs(second, second, second1, second2), refs(other1, other, other1)
  //@rename(first1, "exit", "^exit", first, first1), rename(other, "^first", "^first", other, other1), norename(first, "second", "clash")
  // The nested definition would capture the use that comes ahead of its own.
  //@norename(ahead, "nested", "clash")
}

// -----

foreign.func @f(%p: i32) { //@diag("foreign.func", "unchecked-op"), loc(p, "%p")
  %w:2 = foreign.loop %j = %p with(%p) { //@loc(w, "%w"), loc(j, "%j"), loc(p1, "%p"), loc(p2, "(|%p|)")
    foreign.use %j, %p //@loc(j1, "%j"), loc(p3, "%p")
  } else {
    %q = arith.addi %j, %p : i32 //@loc(j2, "%j"), loc(p4, "%p"), def("%j", j), def("%p", p)
  }
  foreign.loop %j = %w#1 { //@loc(k, "%j"), def("%w", w)
    foreign.br ^next(%j) //@loc(k1, "%j"), def("^next", next)
  ^next: //@loc(next, "^next")
    foreign.end
  }
  foreign.loop %either { //@loc(either, "%either")
    foreign.use %either //@def("%either", either)
  }
  %either = foreign.make //@loc(made, "%either")
  //@refs(p3, p, p1, p2, p3, p4), refs(j1, j, j1, j2), refs(k, k, k1), refs(made, made)
  //@rename(p, "z", "%z", p, p1, p2, p3, p4), rename(j2, "z", "%z", j, j1, j2), norename(j, "p", "clash"), norename(p, "j", "clash"), norename(j, "q", "clash")
  //@norename(either, "z", "ahead of its definition"), norename(made, "z", "cannot tell")
}
