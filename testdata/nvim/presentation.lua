-- Colours, before and after an edit, then formatting and folds. The file's second line is an untidy arith.negf.
local user = require("user")

local function note_colour(word)
  local row, column = unpack(vim.fn.searchpos("\\V" .. word, "cnw"))
  local token
  user.await("the colour of " .. word, function()
    token = (vim.lsp.semantic_tokens.get_at_pos(0, row - 1, column - 1) or {})[1]
    return token and token.start_col == column - 1 and token.end_col == column - 1 + #word
  end)
  user.note(word .. " is " .. token.type .. (token.modifiers.declaration and " declaration" or "") .. ".")
end

vim.api.nvim_create_autocmd("LspRequest", {
  callback = function(event)
    if event.data.request.type == "complete" then
      user.note("answered " .. event.data.request.method)
    end
  end,
})

for _, word in ipairs({ "@f", "%a", "arith.negf", "4x", "// é" }) do
  note_colour(word)
end

vim.api.nvim_buf_set_lines(0, 2, 2, true, { "%typed = arith.constant 125 : i8" })
note_colour("125")
note_colour("return")

vim.lsp.buf.format({ timeout_ms = 60000 })
user.note(table.concat(vim.api.nvim_buf_get_lines(0, 1, 3, true), "|"))

vim.wo.foldmethod, vim.wo.foldexpr = "expr", "v:lua.vim.lsp.foldexpr()"
user.await("the folds", function()
  return vim.fn.foldlevel(2) == 1
end)
user.note("folded to line " .. vim.fn.foldclosedend(2))
