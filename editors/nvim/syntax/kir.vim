" The kernel IR of irls.
if exists("b:current_syntax")
  finish
endif

syntax keyword kirStructure kernel func variant nextgroup=kirName skipwhite
syntax keyword kirStatement alloc var return launch when otherwise via unroll vector valid
syntax keyword kirRepeat for in loop while
syntax keyword kirSpace local shared global managed
syntax match kirName /\h\w*\>\(=\)\@!/ contained
syntax match kirConditional /\<\(if\|else\)\(\.\l\+\)\=\>/
syntax match kirBuiltin /\<\(tid\|bid\|bdim\|gdim\)\.[xyz]\>\|\<lane\>/
syntax match kirOperation /\<\(sync\|allreduce\|swizzle\|cp\)\(\.\w\+\)\+/
syntax match kirType /\<\([iu]\|b\=f\)\(1\|8\|16\|32\|64\)\>/
syntax match kirNumber /\<\(0x\x\+\|\d\+\(\.\d\+\)\=\(e[-+]\=\d\+\)\=\|inf\|nan\)\>/
syntax match kirOrigin /@\d[0-9,.-]*$/
syntax match kirComment +//.*+
syntax region kirString start=/"/ skip=/\\./ end=/"/ oneline

highlight default link kirStructure Keyword
highlight default link kirStatement Statement
highlight default link kirRepeat Repeat
highlight default link kirSpace StorageClass
highlight default link kirName Function
highlight default link kirConditional Conditional
highlight default link kirBuiltin Special
highlight default link kirOperation Function
highlight default link kirType Type
highlight default link kirNumber Number
highlight default link kirOrigin Comment
highlight default link kirComment Comment
highlight default link kirString String

let b:current_syntax = "kir"
