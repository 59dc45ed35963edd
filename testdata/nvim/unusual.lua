-- The commands where a session is not as it began: in a reloaded split, in another tab page, and without a file.
local user = require("user")

local program = vim.api.nvim_buf_get_lines(0, 0, -1, true)

user.attached()
user.find("arith.mulf")
user.type(":IrlsKernel<CR>")
local kernel = user.split("kir")
user.sees(kernel.buffer, "] * ")

-- Reloading empties the split, as restoring a session does.
user.type("<C-w>l:edit<CR><C-w>h:IrlsKernel<CR>")
user.sees(kernel.buffer, "] * ")
assert(#vim.api.nvim_list_wins() == 2, "the empty split has stayed")

-- From a split, a command is about its source.
user.type("<C-w>l:IrlsCuda<CR>")
user.sees(user.split("cuda").buffer, "scale_workspace_size")

user.type(":tabnew<CR>:set filetype=mlir<CR>")
user.attached()
user.type(":IrlsCuda<CR>")
user.told("no func.func")
vim.api.nvim_buf_set_lines(0, 0, -1, true, vim.list_slice(program, 7))
user.type(":IrlsExport<CR>")
user.told("save the file first")
user.type(":IrlsCuda<CR>")
local cuda = user.split("cuda")
user.sees(cuda.buffer, "shift_workspace_size")

user.type(":write named.mlir<CR>:%s/shift/moved/<CR>")
user.sees(cuda.buffer, "moved_workspace_size")
user.type(":IrlsExport<CR>")
user.await("the export", function()
  return vim.fn.expand("%:t") == "named.moved.cu"
end)
