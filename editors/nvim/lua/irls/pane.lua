-- :IrlsKernel and :IrlsCuda: a split with the listing of one function, which follows the source.
local Links = require("irls.links")
local server = require("irls.server")

local api = vim.api

---@alias irls.Kind "kernel"|"cuda"

local kinds = {
  kernel = { method = "irls/kernelIR", title = "Kernel IR", filetype = "kir" },
  cuda = { method = "irls/cuda", title = "CUDA", filetype = "cuda" },
}

-- The notifications after which the server would give another listing.
local changes = { "textDocument/didOpen", "textDocument/didChange", "workspace/didChangeConfiguration" }

local buffer_options = { buftype = "nofile", bufhidden = "wipe", swapfile = false, undolevels = -1, modifiable = false }

local pause_ms = 100 -- after the last change or motion, so that a burst is compiled once

local anchors = api.nvim_create_namespace("irls.anchors")

---@class irls.Pane
---@field kind irls.Kind
---@field source integer buffer
---@field buffer integer
---@field links irls.Links
---@field timer uv.uv_timer_t
---@field target irls.Function the function that was last asked for
---@field anchor integer? an extmark that keeps the target's line through edits
---@field outdated boolean? whether anything has changed since it was asked for
---@field question table? stands for the last question about which function to show, whose answer alone counts
---@field cancel fun()? drops the request that is under way
---@field shown string? the name of the function whose listing the buffer holds
---@field text string? that listing
---@field problem string? why it is not the current one
local Pane = {}
Pane.__index = Pane

---@type table<integer, irls.Pane> by their own buffer
local panes = {}

---@param text string
---@return string
local function for_winbar(text)
  return (text:gsub("%c", " "):gsub("%%", "%%%%"))
end

function Pane:draw_title()
  local title = for_winbar(("%s of @%s"):format(kinds[self.kind].title, self.shown or self.target["function"]))
  if self.problem then
    local state = self.shown and "out of date" or "unavailable"
    title = ("%%#IrlsStale#%s is %s: %s%%<"):format(title, state, for_winbar(self.problem))
  end
  for _, window in ipairs(vim.fn.win_findbuf(self.buffer)) do
    vim.wo[window][0].winbar = title
  end
end

---Keeps the text, and says why it is old.
---@param problem string
function Pane:fail(problem)
  self.problem = problem
  self.links:set({})
  self:draw_title()
end

---@param listing { text: string, origins: integer[][] }
function Pane:show(listing)
  if listing.text ~= self.text then
    vim.bo[self.buffer].modifiable = true
    api.nvim_buf_set_lines(self.buffer, 0, -1, true, vim.split(listing.text:gsub("\n$", ""), "\n", { plain = true }))
    vim.bo[self.buffer].modifiable = false
  end
  self.shown, self.text, self.problem = self.target["function"], listing.text, nil
  self.links:set(listing.origins)
  self.links:follow_cursor()
  self:draw_title()
end

function Pane:drop_request()
  if self.cancel then
    self.cancel()
    self.cancel = nil
  end
end

---@param client vim.lsp.Client
---@param target irls.Function
function Pane:compile(client, target)
  self:drop_request()
  self.target, self.outdated, self.question = target, false, nil
  self.anchor = api.nvim_buf_set_extmark(self.source, anchors, target.line, 0, { id = self.anchor, strict = false })
  local wanted = true -- An answer may be on its way already when the request is cancelled.
  ---@diagnostic disable-next-line: param-type-mismatch -- Neovim's type lists only the standard methods.
  local _, id = client:request(kinds[self.kind].method, target, function(err, listing)
    if not wanted then
      return
    end
    self.cancel = nil
    if err then
      self:fail(err.message)
    else
      self:show(listing)
    end
  end, self.source)
  self.cancel = function()
    wanted = false
    if id and client.requests[id] then
      client:cancel_request(id)
    end
  end
end

---Compiles the function at the source's cursor, or else the same one again, unless nothing has changed.
function Pane:refresh()
  local client = server.client(self.source)
  if not client then
    return self:fail("no server is attached")
  end
  local anchored = api.nvim_buf_get_extmark_by_id(self.source, anchors, self.anchor, {})[1] or self.target.line
  local line = api.nvim_get_current_buf() == self.source and vim.fn.line(".") - 1 or anchored
  local question = {}
  self.question = question
  server.function_at(client, self.source, line, function(found)
    if self.question ~= question then
      return
    end
    local target = found or { uri = vim.uri_from_bufnr(self.source), ["function"] = self.target["function"], line = anchored }
    local another = target.line ~= self.target.line or target["function"] ~= self.target["function"]
    if self.outdated or another then
      self:compile(client, target)
    end
  end)
end

function Pane:refresh_soon()
  self.timer:start(pause_ms, 0, function()
    vim.schedule(function()
      if panes[self.buffer] then
        self:refresh()
      end
    end)
  end)
end

function Pane:invalidate()
  self.outdated = true
  self:drop_request()
  self:refresh_soon()
end

---@param notification { client_id: integer, method: string, params: table }
---@return boolean
function Pane:is_changed_by(notification)
  local client = server.client(self.source)
  if not client or client.id ~= notification.client_id or not vim.list_contains(changes, notification.method) then
    return false
  end
  local document = notification.params.textDocument
  return not document or document.uri == vim.uri_from_bufnr(self.source)
end

function Pane:listen()
  local group = api.nvim_create_augroup("irls.pane." .. self.buffer, {})
  ---@param event string|string[]
  ---@param buffer integer?
  ---@param react fun(data: any)
  local function on(event, buffer, react)
    api.nvim_create_autocmd(event, {
      group = group,
      callback = function(arguments)
        if not buffer or buffer == arguments.buf then -- Naming a buffer would delete autocommands that are local to it.
          react(arguments.data)
        end
      end,
    })
  end

  on("LspNotify", nil, function(notification)
    if self:is_changed_by(notification) then
      self:invalidate()
    end
  end)
  on("LspDetach", self.source, function()
    self:invalidate()
  end)
  on({ "CursorMoved", "CursorMovedI", "WinEnter" }, self.source, function()
    self.links:follow_cursor()
    self:refresh_soon()
  end)
  on({ "CursorMoved", "WinEnter" }, self.buffer, function()
    self.links:follow_cursor()
  end)
  on("BufUnload", self.source, function()
    vim.schedule(function() -- By then, :edit has loaded it again.
      if panes[self.buffer] and not api.nvim_buf_is_loaded(self.source) then
        api.nvim_buf_delete(self.buffer, { force = true })
      end
    end)
  end)
  on("BufUnload", self.buffer, function()
    api.nvim_del_augroup_by_id(group)
    self:release()
  end)
end

function Pane:release()
  panes[self.buffer], self.question = nil, nil
  self.timer:close()
  self:drop_request()
  self.links:clear()
  if api.nvim_buf_is_valid(self.source) then
    api.nvim_buf_del_extmark(self.source, anchors, self.anchor)
  end
end

---@param kind irls.Kind
---@param source integer
---@return irls.Pane
function Pane.new(kind, source)
  local buffer = vim.fn.bufadd(("irls://%d/%s"):format(source, kind)) -- A restored session may have it already.
  for option, value in pairs(buffer_options) do
    vim.bo[buffer][option] = value
  end
  vim.fn.bufload(buffer)
  local links = Links.new(source, buffer, kind)
  local self = setmetatable({ kind = kind, source = source, buffer = buffer, links = links, timer = vim.uv.new_timer() }, Pane)
  for _, key in ipairs({ "<CR>", "<2-LeftMouse>" }) do
    vim.keymap.set("n", key, function()
      links:jump()
    end, { buffer = buffer, desc = "Go to this line's origin" })
  end
  vim.keymap.set("n", "q", "<Cmd>quit<CR>", { buffer = buffer, nowait = true, desc = "Close the listing" })
  panes[buffer] = self
  self:listen()
  return self
end

---Opens a window beside the source's, unless this tab page has one, and leaves the cursor where it is.
---@param beside integer window
---@param modifiers table as in `:horizontal IrlsCuda`
function Pane:reveal(beside, modifiers)
  if vim.fn.bufwinid(self.buffer) == -1 then
    local window = api.nvim_open_win(self.buffer, false, { win = beside, split = modifiers.horizontal and "below" or "right" })
    vim.wo[window][0].wrap = false
  end
  vim.bo[self.buffer].filetype = kinds[self.kind].filetype
  self:draw_title()
end

local M = {}

---The window that a command is about: the current one, or from a pane, that of its source.
---@return integer
function M.source_window()
  local pane = panes[api.nvim_get_current_buf()]
  local window = pane and vim.fn.bufwinid(pane.source) or -1
  return window == -1 and api.nvim_get_current_win() or window
end

---@param kind irls.Kind
---@param modifiers table
function M.open(kind, modifiers)
  local window = M.source_window()
  server.choose_function(window, function(target, client, source)
    if not api.nvim_win_is_valid(window) or not api.nvim_buf_is_loaded(source) then
      return
    end
    local pane = vim.iter(vim.tbl_values(panes)):find(function(other)
      return other.kind == kind and other.source == source
    end) or Pane.new(kind, source)
    pane:compile(client, target)
    pane:reveal(window, modifiers)
  end)
end

return M
