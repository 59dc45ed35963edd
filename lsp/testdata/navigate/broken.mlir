func.func @halves(%a: f32, %n: index) { //@loc(a, "%a"), loc(n, "%n")
  %b = arith.addf %a, : f32 //@diag(":", "syntax-error"), loc(b, "%b"), loc(a1, "%a")
  scf.for %i = %n too %n step %n { //@diag("too", "syntax-error"), loc(i, "%i")
    %c = arith.mulf %a, %b : f32 //@loc(a2, "%a"), def("%b", b)
    %d = arith.addi %i, %n : index //@loc(i1, "%i"), def("%i", i), def("%n", n)
  }
  %e = arith.negf %missing : f32 //@diag("%missing", "undefined-value"), def("%missing")
  //@refs(a, a, a1, a2), rename(a1, "x", "%x", a, a1, a2), rename(i1, "j", "%j", i, i1), norename(a, "missing", "clash")
  return
}

func.func @elsewhere(%a: f32, %one: f32) { //@rename("%a", "missing", "%missing", "%a"), norename("%one", "x", "cannot tell")
  %twice = arith.negf %one#1 : f32 //@diag("%one#1", "undefined-value"), norename("%twice", "x", "cannot tell")
  %twice = arith.constant 1.0 : f32 //@diag("%twice", "redefinition")
  return
}

func.func @quoted(%a: f32) { //@norename("%a", "x", "may hide a use")
  %b = arith.negf "%a {note = "} : f32 //@diag(`"%a {note = "`, "syntax-error")
  cf.br ^twice //@norename("^twice", "x", "cannot tell")
^twice:
  return
^twice: //@diag("^twice", "redefinition")
  return
}

func.func private @"\FF"() //@norename(`@"\FF"`, "halves", "clash")

func.func @header(%a: f32, %b) { //@diag(")", "syntax-error"), loc(h, "%a"), loc(header, "@header")
  func.call @header(%a //@diag("%|a|", "syntax-error"), def("%a", h), loc(header1, "@header")
  return
}
//@rename(header, "g", "@g", header, header1), callers(header, "@header", header1)
//@outline(`@halves:12 @elsewhere:12 @quoted:12{^twice:3 ^twice:3} @"\FF":12 @header:12`)
