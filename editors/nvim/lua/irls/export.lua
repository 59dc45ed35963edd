-- :IrlsExport, and the showing of what any export wrote.
local pane = require("irls.pane")
local server = require("irls.server")

local M = {}

function M.run()
  server.choose_function(pane.source_window(), function(target, client, source)
    client:request("workspace/executeCommand", { command = "irls.exportCuda", arguments = { target } }, function(err)
      if err then
        server.complain(("cannot export @%s: %s"):format(target["function"], err.message))
      end
    end, source)
  end)
end

---Neovim's own handler would hide the source, and show a buffer that still holds the previous export.
---@param uri string
function M.show(uri)
  local buffer = vim.uri_to_bufnr(uri)
  vim.bo[buffer].buflisted = true
  if vim.fn.win_gotoid(vim.fn.bufwinid(buffer)) == 0 then
    vim.cmd.sbuffer({ tostring(buffer), mods = { vertical = true, split = "belowright" } })
  end
  if vim.bo[buffer].modified then
    server.complain("the export is on disk, but this buffer keeps your unsaved changes; :edit! drops them")
  else
    local view = vim.fn.winsaveview()
    vim.cmd.edit()
    vim.fn.winrestview(view)
  end
end

return M
