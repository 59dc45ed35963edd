-- The help page, and the health check with a server and without.
local user = require("user")

local function check(part)
  user.type(":checkhealth irls<CR>")
  user.sees(user.split("checkhealth").buffer, part)
  user.note(user.text(0))
  user.type(":bwipeout<CR>")
end

user.attached()
check("is attached")
vim.lsp.config("irls", { cmd = { "no-such-irls" } })
check("go install")

for name in pairs(vim.api.nvim_get_commands({})) do
  if vim.startswith(name, "Irls") then
    user.type(":help :" .. name .. "<CR>")
    assert(vim.fn.getline("."):find("*:" .. name .. "*", 1, true), name .. " has no help")
    user.note("help for " .. name)
  end
end
