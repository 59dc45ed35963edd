-- :checkhealth irls
local health = vim.health

local M = {}

---@param command string
local function check_server(command)
  if vim.fn.executable(command) == 0 then
    return health.error(command .. " is not on PATH, or cannot be run", {
      "Unpack a release archive, or run `go install ./cmd/irls` in a clone of irls.",
      'Or give its path: vim.lsp.config("irls", { cmd = { "/path/to/irls", "serve" } })',
    })
  end
  local path = vim.fn.exepath(command)
  local started, process = pcall(vim.system, { path, "version" }, { text = true })
  local outcome = started and process:wait(10000) or { stderr = tostring(process) }
  if outcome.code == 0 and vim.startswith(outcome.stdout, "irls ") then
    health.ok(("%s: %s"):format(path, vim.trim(outcome.stdout)))
  else
    health.error(("`%s version` does not report an irls. %s"):format(path, vim.trim(outcome.stderr)), "Install irls again.")
  end
end

local function check_buffers()
  for _, buffer in ipairs(vim.api.nvim_list_bufs()) do
    if vim.bo[buffer].filetype == "mlir" and vim.bo[buffer].buftype == "" then
      local name = vim.fn.fnamemodify(vim.api.nvim_buf_get_name(buffer), ":~:.")
      if not require("irls.server").client(buffer) then
        health.warn("irls is not attached to " .. name, {
          'Put vim.lsp.enable("irls") in your init.lua.',
          "If the server has stopped, :edit starts it again. Its log is " .. vim.lsp.log.get_filename(),
        })
      elseif vim.lsp.get_clients({ bufnr = buffer, name = "mlir_lsp_server" })[1] then
        health.warn(
          "mlir_lsp_server also checks " .. name .. ", so errors show twice",
          'vim.lsp.enable("mlir_lsp_server", false)'
        )
      else
        health.ok("irls is attached to " .. name)
      end
    end
  end
end

function M.check()
  health.start("irls")
  if vim.fn.has("nvim-0.11") == 0 then
    return health.error("This plugin needs Neovim 0.11 or later")
  end
  local cmd = vim.lsp.config.irls.cmd
  if type(cmd) == "table" then
    check_server(cmd[1])
  end
  check_buffers()
end

return M
