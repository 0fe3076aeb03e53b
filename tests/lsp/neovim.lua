-- Edits a.frag in Neovim as a person would: a slip, its quick fix, a hover, a completion and a rename.
local patience = 120000

local function await(what, holds)
  assert(vim.wait(patience, holds, 10), "no " .. what)
end

local function ask(method, params)
  local _, response = next(assert(vim.lsp.buf_request_sync(0, "textDocument/" .. method, params, patience)))
  return assert(response.result, method .. " gave nothing")
end

local function edit()
  await("client", function()
    local _, client = next(vim.lsp.buf_get_clients(0))
    return client and client.initialized
  end)
  local start = "/* \240\159\152\128 */ void main() { gl_FragColor = "
  vim.api.nvim_buf_set_lines(0, 1, 2, true, { start .. "tnit; }" })
  await("diagnostic", function() return #vim.diagnostic.get(0) == 1 end)
  local found = vim.diagnostic.get(0)[1]
  assert(found.lnum == 1 and found.col == #start, "the diagnostic is at " .. found.col)

  vim.api.nvim_win_set_cursor(0, { 2, #start })
  local range = vim.lsp.util.make_range_params()
  range.context = { diagnostics = {} }
  vim.lsp.util.apply_workspace_edit(ask("codeAction", range)[1].edit, "utf-16")
  await("end of the diagnostic", function() return #vim.diagnostic.get(0) == 0 end)

  vim.api.nvim_win_set_cursor(0, { 2, #start + 1 })
  assert(ask("hover", vim.lsp.util.make_position_params()).contents.value:find("set to 1, 0, 0, 1"))
  assert(ask("completion", vim.lsp.util.make_position_params())[1].label == "tint")
  assert(ask("definition", vim.lsp.util.make_position_params())[1].range.start.line == 0)
  vim.lsp.buf.rename("shade")
  await("rename", function() return vim.api.nvim_get_current_line():find("shade") end)
  vim.cmd("wall")
end

local works, problem = pcall(edit)
if not works then io.stderr:write(problem, "\n") end
vim.cmd(works and "qall!" or "cquit")
