-- The server of a buffer, and the function that a command is about.
local M = {}

---The argument of `irls.exportCuda`, `irls/kernelIR` and `irls/cuda`.
---@class irls.Function
---@field uri string
---@field function string
---@field line integer from 0; it tells apart functions of one name

---@param message string
function M.complain(message)
  vim.notify("irls: " .. message, vim.log.levels.WARN)
end

---@param buffer integer
---@return vim.lsp.Client?
function M.client(buffer)
  return vim.lsp.get_clients({ bufnr = buffer, name = "irls" })[1]
end

---Tells the server of a nameless buffer's first name, which Neovim does not.
---@param buffer integer
function M.reopen(buffer)
  local client = M.client(buffer)
  if client then
    vim.lsp.buf_detach_client(buffer, client.id)
    vim.lsp.buf_attach_client(buffer, client.id)
  end
end

---@param item lsp.CodeAction|lsp.CodeLens
---@return irls.Function
local function function_of(item)
  return item.command.arguments[1] --[[@as irls.Function]]
end

---Finds the function that holds a line.
---@param client vim.lsp.Client
---@param buffer integer
---@param line integer from 0
---@param found fun(target: irls.Function?)
function M.function_at(client, buffer, line, found)
  local position = { line = line, character = 0 }
  client:request("textDocument/codeAction", {
    textDocument = { uri = vim.uri_from_bufnr(buffer) },
    range = { start = position, ["end"] = position },
    context = { diagnostics = {}, only = { "refactor.export.cuda" } },
  }, function(err, actions)
    if not vim.api.nvim_buf_is_loaded(buffer) then
      return
    elseif err and err.code == vim.lsp.protocol.ErrorCodes.ContentModified then
      return M.function_at(client, buffer, line, found)
    end
    found(actions and actions[1] and function_of(actions[1])) -- Any other error comes again with the next request.
  end, buffer)
end

---@param client vim.lsp.Client
---@param buffer integer
---@param chosen fun(target: irls.Function)
local function pick_function(client, buffer, chosen)
  client:request("textDocument/codeLens", { textDocument = { uri = vim.uri_from_bufnr(buffer) } }, function(err, lenses)
    if err or #lenses == 0 then
      return M.complain(err and err.message or "this file has no func.func with a body")
    elseif #lenses == 1 then
      return chosen(function_of(lenses[1]))
    end
    vim.ui.select(vim.tbl_map(function_of, lenses), {
      prompt = "Which function?",
      format_item = function(target)
        return ("@%s (line %d)"):format(target["function"], target.line + 1)
      end,
    }, function(target)
      if target then
        chosen(target)
      end
    end)
  end, buffer)
end

---Takes the function at the cursor, or else the file's only one, or else asks the user.
---@param window integer
---@param chosen fun(target: irls.Function, client: vim.lsp.Client, buffer: integer)
function M.choose_function(window, chosen)
  local buffer = vim.api.nvim_win_get_buf(window)
  local client = M.client(buffer)
  if not client then
    return M.complain("no server is attached to this buffer; see :checkhealth irls")
  end
  M.function_at(client, buffer, vim.api.nvim_win_get_cursor(window)[1] - 1, function(at_cursor)
    if at_cursor then
      return chosen(at_cursor, client, buffer)
    end
    pick_function(client, buffer, function(picked)
      chosen(picked, client, buffer)
    end)
  end)
end

return M
