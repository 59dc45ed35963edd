module attributes {gpu.container_module} {
  memref.global "private" @"é 😀" : memref<f32> //@loc(global, `@"é 😀"`)
  gpu.module @kernels { //@loc(kernels, "@kernels")
    gpu.func @run() kernel { //@loc(kernel, "@run")
      gpu.return
    }
  }
  "func.func"() <{x.note = "😀", sym_name = "leaf", function_type = () -> ()}> ({ //@loc(leaf, `"leaf"`)
    "func.return"() : () -> ()
  }) : () -> ()
  func.func @run(%n: index) { //@loc(run, "@run")
    gpu.launch_func @kernels::@run blocks in (%n, %n, %n) threads in (%n, %n, %n) //@loc(kernels1, "@kernels"), loc(kernel1, "@run")
    %g = memref.get_global @"\C3\A9 😀" : memref<f32> //@loc(global1, `@"\C3\A9 😀"`)
    call @leaf() {x.also = [{of = @run}]} : () -> () //@loc(leaf1, "@leaf"), loc(run1, "@run")
    %f = func.constant @"leaf" : () -> () //@loc(leaf2, `@"leaf"`)
    "func.call"(%n) <{callee = @run}> : (index) -> () // not @run //@loc(run2, "@run")
    return
  }
}
//@def(kernel1, kernel), def(kernels1, kernels), def(global1, global), def(leaf2, leaf)
//@refs(run, run, run1, run2), refs(kernel, kernel, kernel1), refs(leaf, leaf, leaf1, leaf2)
//@rename(leaf1, "twig", `"twig"|@twig`, leaf, leaf1, leaf2), rename(leaf, `@"a b"`, `"a b"|@"a b"`, leaf, leaf1, leaf2)
//@rename(global, "@g", "@g", global, global1), rename(kernel, "leaf", "@leaf", kernel, kernel1), rename(kernels1, "k", "@k", kernels, kernels1)
//@norename(run, "leaf", "clash"), norename(run, `"\6ceaf"`, "clash"), norename(run, "a b", "legal"), norename(run, `""`, "legal"), norename(run, `"\q"`, "legal"), norename(run, "0", "legal")
//@callees(run, "@run", kernel1, "@leaf", leaf1, leaf2, "@run", run2), callers(leaf1, "@run", leaf1, leaf2), callers(kernel, "@run", kernel1), callers(run, "@run", run2), callees(leaf)

// -----

#callback = {to = @leaf} //@loc(alias, "@leaf")
module @host attributes {x.entry = @main} { //@loc(entry, "@main")
  foreign.func @leaf() //@diag("foreign.func", "unchecked-op"), loc(fleaf, "@leaf")
  foreign.export @main //@loc(exported, "@main")
  foreign.func @main() { //@loc(main, "@main")
    foreign.call @leaf() //@loc(fleaf1, "@leaf")
    foreign.call @absent() //@def("@absent")
    foreign.call @shared() //@def("@shared", shared)
  }
  func.func private @shared() //@loc(shared, "@shared")
  module @inner {
    func.func private @shared() //@norename("@shared", "x", "cannot tell")
  }
}
//@refs(fleaf1, fleaf, alias, fleaf1), refs(main, main, entry, exported), rename(main, "start", "@start", main, entry, exported)
//@norename(shared, "x", "cannot tell"), norename(main, "absent", "clash"), norename(main, "inner", "clash"), callers(fleaf, "@main", fleaf1)
//@outline(`builtin.module:2{@"é 😀":13 @kernels:2{@run:12} @leaf:12 @run:12} #callback:14 @host:2{@leaf:12 @main:12 @shared:12 @inner:2{@shared:12}}`)
