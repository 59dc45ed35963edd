-- Open a file with one misspelt value, see the error, fix it, hover, export, and export again.
local user = require("user")

local source = vim.api.nvim_get_current_buf()

local function errors()
  return vim.diagnostic.get(source, { severity = vim.diagnostic.severity.ERROR })
end

local function opens(name)
  user.await(name, function()
    return vim.fn.expand("%:t") == name
  end)
  assert(vim.fn.bufwinid(source) ~= -1, "the export has hidden the source")
  return vim.api.nvim_get_current_buf()
end

local function in_source(keys)
  vim.fn.win_gotoid(vim.fn.bufwinid(source))
  user.type(keys)
end

local found = user.await("the error", function()
  return errors()[1]
end)
local blamed = vim.api.nvim_buf_get_text(source, found.lnum, found.col, found.end_lnum, found.end_col, {})[1]
user.note("error: " .. found.code .. " at " .. blamed)

user.type(":IrlsExport<CR>")
user.told("cannot export @decay: line 6: %scaeld is not defined")

user.will_pick("Change to")
user.type("]dgra")
user.await("the fix", function()
  return #errors() == 0
end)

user.find("math.exp")
user.type("K")
user.note(user.text(user.split("markdown").buffer))

user.will_pick("CUDA")
user.type("gra")
local exported = opens("model.decay.cu")
user.sees(exported, "expf(")

in_source(":%s/math.exp/math.sin/<CR>:IrlsExport<CR>")
user.sees(exported, "sinf(")
assert(opens("model.decay.cu") == exported and #vim.fn.win_findbuf(exported) == 1, "the second export has opened another window")

user.type("ggO// mine<Esc>")
in_source(":IrlsExport<CR>")
user.told("keeps your unsaved changes")
user.sees(exported, "// mine")

user.type(":edit!<CR>ggO// mine<Esc>:write<CR>")
in_source(":%s/math.sin/math.exp/<CR>:IrlsExport<CR>")
user.sees(opens("model.decay.2.cu"), "expf(")
