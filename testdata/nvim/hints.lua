-- Inlay hints, as the settings choose them, in a file with a hint of each kind.
local user = require("user")

local client = user.attached()
vim.lsp.inlay_hint.enable()

local function show_only(wanted, hints)
  client.settings = { irls = { hints = hints } }
  client:notify("workspace/didChangeConfiguration", { settings = vim.NIL })
  user.note("hint " .. user.await("the hint " .. wanted, function()
    local shown = vim.lsp.inlay_hint.get({ bufnr = 0 })
    local label = #shown == 1 and tostring(shown[1].inlay_hint.label)
    return label and label:find(wanted, 1, true) and label
  end))
end

show_only("kernel", { types = false })
show_only(":", { kernels = false })
