-- What a user sees in Neovim: colours, before and after an edit, then formatting and folds.
-- The arguments are the server and a file whose second line is an untidy arith.negf.
local server, path = arg[1], arg[2]

local function await(what, condition)
  assert(vim.wait(60000, condition, 10), "timed out waiting for " .. what)
end

local function print_colour(word)
  local row, column = unpack(vim.fn.searchpos("\\V" .. word, "cnw"))
  local token
  await("the colour of " .. word, function()
    token = (vim.lsp.semantic_tokens.get_at_pos(0, row - 1, column - 1) or {})[1]
    return token and token.start_col == column - 1 and token.end_col == column - 1 + #word
  end)
  print(word .. " is " .. token.type .. (token.modifiers.declaration and " declaration" or "") .. ".")
end

vim.api.nvim_create_autocmd("LspRequest", {
  callback = function(event)
    if event.data.request.type == "complete" then
      print("answered " .. event.data.request.method)
    end
  end,
})

vim.cmd("filetype on")
vim.filetype.add({ extension = { mlir = "mlir" } })
vim.lsp.config("irls", { cmd = { server, "serve" }, filetypes = { "mlir" } })
vim.lsp.enable("irls")
vim.cmd.edit(vim.fn.fnameescape(path))

for _, word in ipairs({ "@f", "%a", "arith.negf", "4x", "// é" }) do
  print_colour(word)
end

vim.api.nvim_buf_set_lines(0, 2, 2, true, { "%typed = arith.constant 125 : i8" })
print_colour("125")
print_colour("return")

vim.lsp.buf.format({ timeout_ms = 60000 })
print(table.concat(vim.api.nvim_buf_get_lines(0, 1, 3, true), "|"))

vim.wo.foldmethod, vim.wo.foldexpr = "expr", "v:lua.vim.lsp.foldexpr()"
await("the folds", function()
  return vim.fn.foldlevel(2) == 1
end)
print("folded to line " .. vim.fn.foldclosedend(2))
