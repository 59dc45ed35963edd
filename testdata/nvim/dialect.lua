-- In an imported dialect: see an error, hover, complete, ask for a signature, and go to the TableGen.
local user = require("user")

local client, source = user.attached(), vim.api.nvim_get_current_buf()

local function ask(method)
  return client:request_sync(method, vim.lsp.util.make_position_params(0, client.offset_encoding), 60000, source).result
end

local found = user.await("the error", function()
  return vim.diagnostic.get(source, { severity = vim.diagnostic.severity.ERROR })[1]
end)
local blamed = vim.api.nvim_buf_get_text(source, found.lnum, found.col, found.end_lnum, found.end_col, {})[1]
user.note("error: " .. found.code .. " at " .. blamed)

user.find("poly.eval")
user.type("K")
user.note(user.text(user.split("markdown").buffer))

user.type("f.l")
for _, item in ipairs(ask("textDocument/completion").items) do
  user.note("offered: " .. item.label)
end
user.find("%x")
user.note("signature: " .. ask("textDocument/signatureHelp").signatures[1].label)

for _, name in ipairs({ "poly.eval", "!poly.poly" }) do
  vim.api.nvim_set_current_buf(source)
  user.find(name)
  vim.lsp.buf.definition()
  user.await("the jump", function()
    return vim.api.nvim_get_current_buf() ~= source
  end)
  user.note(vim.fn.expand("%:t") .. ": " .. vim.fn.getline("."))
end
