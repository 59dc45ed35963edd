-- In a file too long to lower whole, the hints for kernels are where the user is.
local user = require("user")

local function await_kernel()
  local line = vim.fn.line(".") - 1
  local range = { start = { line = line, character = 0 }, ["end"] = { line = line + 1, character = 0 } }
  user.note(user.await("a hint on line " .. line, function()
    local shown = vim.lsp.inlay_hint.get({ bufnr = 0, range = range })[1]
    return shown and shown.inlay_hint.label
  end))
end

user.attached()
vim.lsp.inlay_hint.enable()
user.find("math.exp")
await_kernel()
user.find("math.exp")
vim.lsp.buf.hover()
await_kernel()
