-- The links between the lines of a source and those of a listing. Lines count from 0.
local api = vim.api

---@class irls.Links
---@field private source integer
---@field private listing integer
---@field private namespace integer
---@field private origins integer[][] the source lines of each listing line, as the server gives them
---@field private results table<integer, integer[]> the listing lines of each source line
local Links = {}
Links.__index = Links

---@param source integer buffer
---@param listing integer buffer
---@param name string tells these highlights from those of the source's other listing
---@return irls.Links
function Links.new(source, listing, name)
  local namespace = api.nvim_create_namespace("irls.links." .. name)
  return setmetatable({ source = source, listing = listing, namespace = namespace, origins = {}, results = {} }, Links)
end

---@param origins integer[][] empty to cut all links
function Links:set(origins)
  self:clear()
  self.origins, self.results = origins, {}
  for index, lines in ipairs(origins) do
    for _, line in ipairs(lines) do
      self.results[line] = self.results[line] or {}
      table.insert(self.results[line], index - 1)
    end
  end
end

function Links:clear()
  for _, buffer in ipairs({ self.source, self.listing }) do
    if api.nvim_buf_is_valid(buffer) then
      api.nvim_buf_clear_namespace(buffer, self.namespace, 0, -1)
    end
  end
end

---@param window integer
---@param lines integer[]
---@return boolean
local function shows_any(window, lines)
  local first, last = vim.fn.line("w0", window) - 1, vim.fn.line("w$", window) - 1
  return vim.iter(lines):any(function(line)
    return first <= line and line <= last
  end)
end

---Highlights lines, and brings one of them into view.
---@private
---@param buffer integer
---@param lines integer[]
function Links:light(buffer, lines)
  self:clear()
  if not api.nvim_buf_is_loaded(buffer) then -- A split outlives its source by a moment.
    return
  end
  local count = api.nvim_buf_line_count(buffer)
  lines = vim.tbl_filter(function(line)
    return line < count -- The server hears of a deletion a moment later.
  end, lines)
  for _, line in ipairs(lines) do
    api.nvim_buf_set_extmark(buffer, self.namespace, line, 0, { line_hl_group = "IrlsLinked" })
  end
  local window = vim.fn.bufwinid(buffer)
  if window ~= -1 and lines[1] and not shows_any(window, lines) then
    api.nvim_win_set_cursor(window, { lines[1] + 1, 0 })
  end
end

---Highlights what the cursor's line is linked to, if the cursor is in either buffer.
function Links:follow_cursor()
  local buffer, line = api.nvim_get_current_buf(), vim.fn.line(".") - 1
  if buffer == self.source then
    self:light(self.listing, self.results[line] or {})
  elseif buffer == self.listing then
    self:light(self.source, self.origins[line + 1] or {})
  end
end

---Goes from the cursor's line in the listing to its origin. Of several, the last is the op that the others feed.
function Links:jump()
  local lines = self.origins[vim.fn.line(".")] or {}
  if #lines == 0 then
    return
  end
  if vim.fn.win_gotoid(vim.fn.bufwinid(self.source)) == 0 then
    vim.cmd.sbuffer(tostring(self.source))
  end
  vim.cmd.normal({ lines[#lines] + 1 .. "G^zv", bang = true })
end

return Links
