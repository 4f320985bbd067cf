local group = string.match(obj.apiVersion or "", "^(.+)/")
local name = (group and group .. "/" or "") .. (obj.kind or "")
local rule
for _, form in ipairs(ranking) do
  if string.find(name, form[1]) then
    rule = rules[form[2]]
    break
  end
end
-- The patched build ranks by itself, and nextHealth() must reach the script of the next key.
if own and nextHealth and not (rule and rule.run) then
  if own == 0 then return nextHealth() end
  rule = rules[own]
end
if not rule then return nil end
if rule.run then return rule.run() end
local run, problem = loadstring(rule.text)
if not run then error(problem, 0) end
if not rule.useOpenLibs then
  getmetatable("").__index = nil
  for _, library in ipairs({"channel", "coroutine", "debug", "io", "math", "os", "string"}) do
    _G[library], package.loaded[library] = nil, nil
  end
end
return run()
