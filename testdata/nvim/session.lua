-- What a user does in Neovim: open a file, see an error, fix it, hover, export.
-- The arguments are the server and a file with one misspelt value.
local server, path = arg[1], arg[2]

local function await(what, condition)
  assert(vim.wait(60000, condition, 10), "timed out waiting for " .. what)
end

local function cursor_on(word)
  assert(vim.fn.search("\\V" .. word, "cw") > 0, word .. " is not in the file")
end

local function apply_action(title)
  vim.lsp.buf.code_action({
    apply = true,
    filter = function(action)
      return action.title:find(title, 1, true) ~= nil
    end,
  })
end

vim.cmd("filetype on")
vim.filetype.add({ extension = { mlir = "mlir" } })
vim.lsp.config("irls", { cmd = { server, "serve" }, filetypes = { "mlir" } })
vim.lsp.enable("irls")
vim.cmd.edit(vim.fn.fnameescape(path))
local buffer = vim.api.nvim_get_current_buf()

local function errors()
  return vim.diagnostic.get(buffer, { severity = vim.diagnostic.severity.ERROR })
end

await("the error", function()
  return #errors() == 1
end)
local found = errors()[1]
local blamed = vim.api.nvim_buf_get_text(buffer, found.lnum, found.col, found.end_lnum, found.end_col, {})[1]
print("error: " .. found.code .. " at " .. blamed)

cursor_on(blamed)
apply_action("Change to")
await("the fix", function()
  return #errors() == 0
end)

cursor_on("math.exp")
vim.lsp.buf.hover()
await("the hover", function()
  return vim.b[buffer].lsp_floating_preview ~= nil
end)
local hover = vim.api.nvim_win_get_buf(vim.b[buffer].lsp_floating_preview)
print(table.concat(vim.api.nvim_buf_get_lines(hover, 0, -1, true), "\n"))

apply_action("CUDA")
await("the exported file", function()
  return vim.api.nvim_buf_get_name(0):match("%.cu$") ~= nil
end)
print("opened: " .. vim.fs.basename(vim.api.nvim_buf_get_name(0)))
