-- The set-up that the help page gives, and then the script that the test names, in Neovim's own main loop.
local here = vim.fs.dirname(debug.getinfo(1, "S").source:sub(2))

vim.opt.runtimepath:append(vim.fs.normalize(here .. "/../../editors/nvim"))
vim.lsp.enable("irls")

package.path = here .. "/?.lua;" .. package.path
vim.api.nvim_create_autocmd("VimEnter", {
  nested = true,
  callback = function()
    require("user").play(here .. "/" .. vim.env.IRLS_TEST_SCRIPT)
  end,
})
