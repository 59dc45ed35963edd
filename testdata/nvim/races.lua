-- A live split while its function and its file are renamed, and while answers come late. The functions are in a module.
local server = require("irls.server")
local user = require("user")

local source = vim.api.nvim_get_current_buf()

local client = user.attached()
user.find("@scale")
user.will_pick("none, since the cursor is on a function's first line")
user.type(":IrlsKernel<CR>")
local kernel = user.split("kir")
user.type(":s/scale/grow/<CR>")
user.sees(kernel.buffer, "kernel grow_")
user.type(":saveas copy.mlir<CR>:s/grow/swell/<CR>")
user.sees(kernel.buffer, "kernel swell_")

-- From here on, the answers to "which function is this?" wait until the script lets them through.
local held, function_at = {}, server.function_at
server.function_at = function(asked, buffer, line, found) ---@diagnostic disable-line: duplicate-set-field
  function_at(asked, buffer, line, function(target)
    held[line] = function()
      found(target)
    end
  end)
end

---@param text string
---@return fun() deliver
local function visit(text)
  user.find(text)
  local line = vim.fn.line(".") - 1
  return user.await("the answer for " .. text, function()
    return held[line]
  end)
end

local earlier, later = visit("arith.mulf"), visit("arith.addf")
later()
user.sees(kernel.buffer, "kernel shift_")
earlier()
user.await("the server's last answer", function()
  return next(client.requests) == nil
end)
assert(user.text(kernel.buffer):find("kernel shift_"), "an overtaken answer has chosen the function")

local outside = visit("module")
user.type(":bwipeout! " .. source .. "<CR>")
outside()
