-- What a user does in Neovim: jump to a definition, rename, and list the file's symbols.
-- The arguments are the server and a file.
local server, path = arg[1], arg[2]

local function await(what, condition)
  assert(vim.wait(60000, condition, 10), "timed out waiting for " .. what)
end

vim.cmd.edit(vim.fn.fnameescape(path))
vim.lsp.start({ name = "irls", cmd = { server, "serve" } })
await("the server", function()
  return #vim.lsp.get_clients({ bufnr = 0, method = "textDocument/rename" }) == 1
end)

vim.fn.search([[call \zs@]])
vim.lsp.buf.definition()
await("the jump", function()
  return vim.fn.line(".") == 1
end)

vim.lsp.buf.rename("halve")
await("the rename", function()
  return vim.bo.modified
end)
vim.cmd.write()

vim.lsp.buf.document_symbol()
await("the symbols", function()
  return #vim.fn.getloclist(0) > 0
end)
for _, item in ipairs(vim.fn.getloclist(0)) do
  print("symbol: " .. item.text)
end
