-- What a user sees in Neovim: inlay hints, as the settings choose them and then as they are changed.
-- The arguments are the server and a file with a hint of each kind.
local server, path = arg[1], arg[2]

local function await_only(wanted)
  local labels
  local function shown()
    labels = vim.tbl_map(function(hint)
      return hint.inlay_hint.label
    end, vim.lsp.inlay_hint.get({ bufnr = 0 }))
    return #labels == 1 and labels[1]:find(wanted, 1, true) ~= nil
  end
  assert(vim.wait(60000, shown, 10), "timed out with the hints " .. vim.inspect(labels))
  print("hint " .. labels[1])
end

vim.cmd.edit(vim.fn.fnameescape(path))
vim.lsp.inlay_hint.enable()
local id = vim.lsp.start({ name = "irls", cmd = { server, "serve" }, settings = { irls = { hints = { types = false } } } })
await_only("kernel")

local client = vim.lsp.get_client_by_id(id)
client.settings = { irls = { hints = { kernels = false } } }
client:notify("workspace/didChangeConfiguration", { settings = vim.NIL })
await_only(":")
