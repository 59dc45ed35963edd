-- A user at the keyboard. A script is a coroutine, so that while it waits, keys and events are handled as in any session.
local M = {}

local messages = {}

---Prints a line for the Go test to read.
---@param text string
function M.note(text)
  io.stdout:write(text, "\n")
end

---@param script string path
function M.play(script)
  vim.notify = function(message) ---@diagnostic disable-line: duplicate-set-field
    table.insert(messages, message)
  end
  coroutine.wrap(function()
    local passed, fault = xpcall(assert(loadfile(script)), debug.traceback)
    if not passed or vim.v.errmsg ~= "" then
      M.note(("%s\n%s\n%s"):format(fault, vim.v.errmsg, table.concat(messages, "\n")))
      vim.cmd("cquit!")
    end
    vim.cmd("qall!")
  end)()
end

---Waits until a condition gives a true value, and returns that.
---@param what string
---@param condition fun(): any
---@return any
function M.await(what, condition)
  local script, deadline = coroutine.running(), vim.uv.now() + 60000
  repeat
    vim.defer_fn(function()
      coroutine.resume(script)
    end, 10)
    coroutine.yield()
    local value = condition()
    if value then
      return value
    end
  until vim.uv.now() > deadline or vim.v.errmsg ~= ""
  error("gave up waiting for " .. what, 2)
end

---Types keys, and waits until Neovim has handled them.
---@param keys string
function M.type(keys)
  vim.g.typed = false
  vim.api.nvim_input(keys .. "<Cmd>let g:typed = v:true<CR>")
  M.await(keys, function()
    return vim.g.typed
  end)
end

---Puts the cursor on the next match.
---@param text string
function M.find(text)
  M.type("/\\V" .. text .. "<CR>")
end

---Waits for a notification, and takes it.
---@param part string
function M.told(part)
  M.await("the message " .. part, function()
    return messages[1] and table.remove(messages, 1):find(part, 1, true)
  end)
end

---Makes the user pick from the next menu.
---@param part string of the entry
function M.will_pick(part)
  vim.ui.select = function(items, options, chosen) ---@diagnostic disable-line: duplicate-set-field
    chosen(vim.iter(items):find(function(item)
      return options.format_item(item):find(part, 1, true) ~= nil
    end))
  end
end

---@return vim.lsp.Client
function M.attached()
  return M.await("the server", function()
    return vim.lsp.get_clients({ bufnr = 0, name = "irls" })[1]
  end)
end

---@param buffer integer
---@return string
function M.text(buffer)
  return table.concat(vim.api.nvim_buf_get_lines(buffer, 0, -1, true), "\n")
end

---Waits until a buffer holds some text.
---@param buffer integer
---@param part string
function M.sees(buffer, part)
  M.await(part, function()
    return M.text(buffer):find(part, 1, true)
  end)
end

---Waits for a window whose buffer has a filetype, and returns both.
---@param filetype string
---@return { window: integer, buffer: integer }
function M.split(filetype)
  return M.await("a window of " .. filetype, function()
    for _, window in ipairs(vim.api.nvim_tabpage_list_wins(0)) do
      local buffer = vim.api.nvim_win_get_buf(window)
      if vim.bo[buffer].filetype == filetype then
        return { window = window, buffer = buffer }
      end
    end
  end)
end

return M
