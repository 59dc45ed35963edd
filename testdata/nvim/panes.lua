-- The live splits, on two functions: @scale, which multiplies, and @shift, which adds.
local user = require("user")

local source = vim.api.nvim_get_current_buf()

local function titled(pane, part)
  user.await("the title " .. part, function()
    local winbar = vim.api.nvim_eval_statusline(vim.wo[pane.window].winbar, { maxwidth = 200 })
    return winbar.str:find(part, 1, true)
  end)
end

local function highlighted(buffer)
  local lines = {}
  for _, mark in ipairs(vim.api.nvim_buf_get_extmarks(buffer, -1, 0, -1, { details = true })) do
    if mark[4].line_hl_group == "IrlsLinked" then
      table.insert(lines, vim.fn.getbufoneline(buffer, mark[2] + 1))
    end
  end
  return table.concat(lines, "\n")
end

local function lights(buffer, part)
  user.await("a highlight on " .. part, function()
    return highlighted(buffer):find(part, 1, true)
  end)
end

local client = user.attached()

-- Outside any function, the user is asked.
user.will_pick("@shift (line 7)")
user.type(":IrlsKernel<CR>")
local kernel = user.split("kir")
user.sees(kernel.buffer, "kernel shift_")
assert(vim.api.nvim_get_current_buf() == source, "the split has taken the cursor")

-- The cursor chooses the function, and highlights what came from its line.
user.find("arith.mulf")
titled(kernel, "Kernel IR of @scale")
user.type(":horizontal IrlsCuda<CR>")
local cuda = user.split("cuda")
lights(kernel.buffer, " * ")
lights(cuda.buffer, " * ")
assert(not highlighted(cuda.buffer):find("#include"), "too much is highlighted")
assert(vim.fn.win_screenpos(cuda.window)[2] == 1, "the split is not below")
user.type(":IrlsCuda<CR>")

-- They follow an edit, and a setting.
user.type(":s/mulf/divf/<CR>")
lights(kernel.buffer, "] / ")
lights(cuda.buffer, "] / ")
assert(#vim.api.nvim_list_wins() == 3, "a split has opened twice")
client:notify("workspace/didChangeConfiguration", { settings = { irls = { arch = "sm_90" } } })
user.sees(cuda.buffer, "for sm_90")

-- While the source is broken they keep their text, and say so.
local good = user.text(cuda.buffer)
user.type(":s/%y :/%f{é} :/<CR>")
titled(cuda, "CUDA of @scale is out of date: line 3: ")
user.type(":s/%f{é}/%why/<CR>")
titled(cuda, "%why is not defined")
assert(user.text(cuda.buffer) == good and highlighted(cuda.buffer) == "", "the old text is gone, or still linked")
user.type(":s/%why/%y/<CR>ggO// The links move down with the text.<CR><CR><Esc>")
user.find("arith.divf")
lights(kernel.buffer, "] / ")
lights(cuda.buffer, "] / ")

-- From a split, the links lead back.
user.type("gg")
vim.fn.win_gotoid(kernel.window)
user.find("] \\/ ")
lights(source, "arith.divf")
user.type("<CR>")
assert(vim.api.nvim_get_current_buf() == source and vim.fn.getline("."):find("arith.divf"), "the jump has gone astray")

-- They outlive a reload and a server.
user.type(":edit!<CR>")
user.sees(cuda.buffer, "] * ")
client:stop(true)
titled(cuda, "no server is attached")
user.type(":IrlsExport<CR>")
user.told(":checkhealth irls")
user.type(":edit<CR>")
user.find("arith.addf")
lights(cuda.buffer, "] + ")

-- Nothing is left of them afterwards.
vim.fn.win_gotoid(kernel.window)
user.type("gg")
user.find("] + ")
lights(source, "arith.addf")
user.type("q")
assert(not vim.api.nvim_buf_is_valid(kernel.buffer) and highlighted(source) == "", "the closed split has left a trace")
user.type(":bdelete! " .. source .. "<CR>")
user.await("the end of the other split", function()
  return not vim.api.nvim_buf_is_valid(cuda.buffer)
end)
for _, autocommand in ipairs(vim.api.nvim_get_autocmds({ event = "LspNotify" })) do
  assert(not vim.startswith(tostring(autocommand.group_name), "irls"), "a closed split still listens")
end
