-- Jump to a definition, rename, and list the file's symbols.
local user = require("user")

user.attached()
vim.fn.search([[call \zs@]])
vim.lsp.buf.definition()
user.await("the jump", function()
  return vim.fn.line(".") == 1
end)

vim.lsp.buf.rename("halve")
user.await("the rename", function()
  return vim.bo.modified
end)
vim.cmd.write()

vim.lsp.buf.document_symbol()
user.await("the symbols", function()
  return #vim.fn.getloclist(0) > 0
end)
for _, item in ipairs(vim.fn.getloclist(0)) do
  user.note("symbol: " .. item.text)
end
